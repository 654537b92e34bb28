#!/usr/bin/env bash
# The main job from `cmake --install`, with the installed folder moved afterwards.
source "$(dirname "$0")/main_job.sh"

cmake --install "$build" --prefix "$work/first" >/dev/null
prefix="$work/moved à côté"
mv first "$prefix"
python3 "$checkout/tests/docs/check_links.py" "$prefix/share/doc/waywright"

hide_checkout
use_command_line "$prefix/bin/waywright" "$prefix/share/waywright/samples"
use_library "$prefix" -DCMAKE_PREFIX_PATH="$prefix"
use_editor "$prefix/bin/waywright-editor" "$prefix/share/waywright/samples/castle"
