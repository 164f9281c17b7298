"""Where the `playground` command starts. It imports nothing before it can handle Ctrl+C."""

import signal


def main() -> None:
    # Nothing needs saving yet, and a library may turn a KeyboardInterrupt into another error.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    from playground import cli

    signal.signal(signal.SIGINT, usual)
    cli.main()


if __name__ == "__main__":
    main()
