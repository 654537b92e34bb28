#!/usr/bin/env bash
# The main job from the Debian package, which must also satisfy Debian's own checks.
source "$(dirname "$0")/main_job.sh"

cpack --config "$build/CPackConfig.cmake" -B package
deb=$(echo package/waywright_*.deb)
lintian --allow-root --fail-on error,warning "$deb"

if ((WAYWRIGHT_UID == 0)); then
    # Under these overlays the package is really installed, and the machine is left as it was.
    mkdir layers
    mount -t tmpfs none layers
    for folder in /usr /etc /var; do
        mkdir -p layers$folder/{upper,work}
        mount -t overlay none -o "lowerdir=$folder,upperdir=layers$folder/upper,workdir=layers$folder/work" $folder
    done
    dpkg --install "$deb"
    prefix=/usr
else
    dpkg-deb --extract "$deb" unpacked
    prefix=$work/unpacked/usr
    export CMAKE_PREFIX_PATH=$prefix
fi
desktop-file-validate "$prefix/share/applications/waywright-editor.desktop"
[[ -s $prefix/share/icons/hicolor/scalable/apps/waywright.svg ]]
diff -r "$checkout/resources/schemas" "$prefix/share/waywright/schemas"

hide_checkout
use_command_line "$prefix/bin/waywright" "$prefix/share/waywright/samples"
use_library "$prefix"
use_editor "$prefix/bin/waywright-editor"

# This machine has more installed than the package asks for, so ask which packages the editor's plugins came from.
for plugin in libqxcb.so libopenglrenderer.so 'libqsvg.*' '_dri.so'; do
    file=$(grep -m 1 "$plugin\$" loaded)
    prints "(^| )$(dpkg-query --search "$file" | cut -d: -f1)( |,|\$)" dpkg-deb --field "$deb" Depends
done
