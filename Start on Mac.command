#!/bin/sh
# Double-click this file to start Playground. It finds Python and hands over to run.py.

stop() {
    printf '\nPress Return to close this window. '
    read -r _
    exit "$1"
}

is_python() {
    # Apple's is too old, and without the developer tools it only offers to install them.
    [ "$1" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && return 1
    "$1" -c 'import sys; sys.exit(sys.hexversion < 0x03080000)' </dev/null >/dev/null 2>&1
}

program="$(dirname "$0")/run.py"
if [ ! -f "$program" ]; then
    echo "This file was moved out of Playground's folder. Put it back beside run.py."
    stop 1
fi

for python in "$(command -v python3)" \
    /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 \
    /opt/homebrew/bin/python3 /opt/homebrew/bin/python3.?? \
    /usr/local/bin/python3 /usr/local/bin/python3.??; do
    is_python "$python" || continue
    echo "Starting Playground. Keep this window open while you use it."
    "$python" "$program" "$@"
    status=$?
    case $status in 0 | 130) exit 0 ;; esac
    printf '\nPlayground has stopped. The lines above say why.\n'
    stop "$status"
done

echo 'Playground needs Python 3.11 or later, and this Mac does not have it yet.

  1. Open https://www.python.org/downloads/macos/
  2. Download a "macOS installer" of Python 3.13, and run it. It suits every Mac.
  3. Double-click this file again.'
stop 1
