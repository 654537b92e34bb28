# Sourced by each way of installing, whose argument is the build folder. It moves the script into a mount
# namespace of its own and an empty folder, $work, and gives it the steps that a new user takes.
set -euo pipefail

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "$1" && pwd)

if [[ -z ${WAYWRIGHT_WORK:-} ]]; then
    namespace=(unshare --mount)
    ((EUID == 0)) || namespace+=(--map-root-user)
    if ! "${namespace[@]}" true; then
        echo "Skipped: hiding the checkout takes a mount namespace, and this account may not make one."
        exit 77
    fi
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    WAYWRIGHT_WORK=$work WAYWRIGHT_UID=$EUID "${namespace[@]}" "$0" "$build"
    exit
fi

work=$WAYWRIGHT_WORK
cd "$work"
unset WAYWRIGHT_SOURCE LD_LIBRARY_PATH
trap 'echo "Failed at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2' ERR
set -o errtrace

hide_checkout() {
    mount -t tmpfs none "$build"
    mount -t tmpfs none "$checkout"
    [[ -z $(ls -A "$checkout") ]]
}

# prints PATTERN COMMAND...
prints() {
    local output status=0
    output=$("${@:2}") || status=$?
    if ((status != 0)) || ! grep -qE -- "$1" <<<"$output"; then
        printf 'Expected status 0 and /%s/ from %s, but got %s and:\n%s\n' "$1" "${*:2}" $status "$output" >&2
        return 1
    fi
}

# use_command_line PROGRAM SAMPLES
use_command_line() {
    local program=$1 samples=$2 sample hash
    printf 'type octile\nheight 3\nwidth 5\nmap\n..@..\n..@..\n.....\n' >yard.map
    "$program" import yard.map -o "my project"
    # Round the wall: two diagonal moves and four straight ones.
    prints '"cost":6\.828' "$program" path "my project" --from 0,1,0 --to 4,1,0 --algorithm astar --json
    for sample in castle planet caverns; do
        prints '"problems":\[\]' "$program" check "$samples/$sample" --json
        prints '"failed":0' "$program" test "$samples/$sample" --seeds 1 --json
        "$program" export "$samples/$sample" -o $sample --mesh glb
        hash=$("$program" simulate "$samples/$sample" --ticks 100 --json | grep -oE '"hash":"[0-9a-f]{16}"')
        prints "$hash" "$program" simulate $sample --ticks 100 --json
    done
}

# play_game GAME PROGRAM SAMPLES: the sample game plays its export, and the command line replays what it recorded.
play_game() {
    if ldd "$1" | grep -E 'Qt|assimp'; then return 1; fi
    "$2" export "$3/game/project" -o yard
    prints 'Wat: Off home with you!' "$1" yard yard.wwrun
    prints '"to":"alert' "$2" simulate yard.wwrun --json
}

# use_library PREFIX [OPTION...], whose options go to CMake.
use_library() {
    local samples=$1/share/waywright/samples
    cmake -S "$samples/game" -B game -G Ninja "${@:2}"
    grep -F "waywright_DIR:PATH=$1/" game/CMakeCache.txt
    cmake --build game
    play_game game/yard-game "$1/bin/waywright" "$samples"
}

# watch_editor PROGRAM [PATH], on a display. It leaves a list of the files that the editor loaded in $work/loaded.
watch_editor() {
    "$@" 2>editor.log &
    local editor=$!
    trap "kill $editor 2>/dev/null; cat editor.log" EXIT
    timeout 120 xdotool search --sync --onlyvisible --name '^Castle.*Waywright$' >/dev/null || return
    # Qt3D starts its renderer on another thread.
    timeout 60 bash -c "until grep -q libopenglrenderer /proc/$editor/maps; do sleep 0.2; done" || return
    sleep 2
    grep -oE '/.*' /proc/$editor/maps | sort -u >loaded
    [[ -s loaded ]] && ! grep -iE 'error|failed|cannot|could not' editor.log
}

# use_editor PROGRAM [PATH], as at a first start.
use_editor() {
    mkdir -m 700 home
    env HOME="$work/home" XDG_{CONFIG_HOME,DATA_HOME,CACHE_HOME,RUNTIME_DIR}="$work/home" QT_QPA_PLATFORM=xcb \
        xvfb-run -a -s '-screen 0 1366x768x24' bash -c "$(declare -f watch_editor)"'; watch_editor "$@"' - "$@"
}
