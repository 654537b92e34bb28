#!/usr/bin/env bash
# The main job through FetchContent. It is built unoptimised, which takes a fraction of the time.
source "$(dirname "$0")/main_job.sh"

# A repository of the files as they are now, committed or not.
mkdir remote studio
tar -C "$checkout" --exclude=./build --exclude=./.git --exclude=./.cache -c . | tar -C remote -x --no-same-owner
git -C remote init --quiet --initial-branch=main
git -C remote add --all
git -C remote -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message=snapshot
hide_checkout

cat >studio/CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.25)
project(Studio LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(waywright GIT_REPOSITORY "file://$work/remote" GIT_TAG main)
FetchContent_MakeAvailable(waywright)
add_subdirectory(\${waywright_SOURCE_DIR}/samples/game game)
CMAKE
export CCACHE_BASEDIR=$work CCACHE_NOHASHDIR=1

# By default it must build on a machine that has none of these.
absent=(-DCMAKE_DISABLE_FIND_PACKAGE_{Qt6,PkgConfig,assimp,CLI11,nlohmann_json,pugixml,PNG,rapidcheck,benchmark,Boost}=ON)
cmake -S studio -B out -G Ninja --no-warn-unused-cli -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache)" "${absent[@]}"
cmake --build out --parallel "$(nproc)"
[[ -x out/game/yard-game && ! -e out/_deps/waywright-build/bin/waywright ]]

# A game's build can ask for the command line too, to export its levels. That still takes no Qt.
cmake -B out -S studio -DWAYWRIGHT_CLI=ON -DCMAKE_DISABLE_FIND_PACKAGE_{assimp,CLI11,nlohmann_json,pugixml,PNG}=OFF
cmake --build out --parallel "$(nproc)"

mv out/_deps/waywright-src/samples .
rm -rf remote out/_deps/waywright-src
use_command_line out/_deps/waywright-build/bin/waywright samples
play_game out/game/yard-game out/_deps/waywright-build/bin/waywright samples
