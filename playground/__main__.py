"""Where the `playground` command starts. It imports nothing before it can handle Ctrl+C."""

import gc
import signal


def main() -> None:
    # Nothing needs saving yet, and a library may turn a KeyboardInterrupt into another error.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    gc.set_threshold(10_000)  # With Python's 700, a quarter of loading is collecting.
    from playground import cli

    signal.signal(signal.SIGINT, usual)
    cli.main()


if __name__ == "__main__":
    main()
