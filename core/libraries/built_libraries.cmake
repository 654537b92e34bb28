# Compiled in, so that a game ships one file.
macro(built_library name title package terms headers)
    set(folder ${WAYWRIGHT_SOURCES}/${package})
    set(globs ${ARGN})
    list(TRANSFORM globs PREPEND ${folder}/)
    file(GLOB files ${globs})
    add_library(waywright_lib_${name} STATIC ${files})
    target_include_directories(waywright_lib_${name} SYSTEM PUBLIC ${folder}/${headers})
    target_compile_options(waywright_lib_${name} PRIVATE
        "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-w;-ffp-contract=off;-ffile-prefix-map=${WAYWRIGHT_SOURCES}=.>")
    set_target_properties(waywright_lib_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    list(APPEND notices "${title}=${folder}/${terms}")
endmacro()

built_library(clipper Clipper libpolyclipping License.txt cpp cpp/clipper.cpp)
built_library(fmt fmt fmtlib LICENSE.rst include src/format.cc)
built_library(yaml libyaml libyaml License include src/*.c)
built_library(yaml_cpp yaml-cpp yaml-cpp LICENSE include src/*.cpp)
built_library(zstd Zstandard libzstd LICENSE lib lib/common/*.c lib/compress/*.c lib/decompress/*.c)

target_compile_definitions(waywright_lib_yaml PUBLIC YAML_DECLARE_STATIC
    PRIVATE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")
target_compile_definitions(waywright_lib_yaml_cpp PUBLIC YAML_CPP_STATIC_DEFINE)
target_compile_definitions(waywright_lib_zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0)
