#pragma once

#include "bindings/godot/native/variant.h"

namespace waywright::godot {

/// What one `WaywrightNative` holds. Only the add-on's scripts call it.
struct NativeGame {
    runtime::Game game;
    std::optional<runtime::World> opened;
    const runtime::Call* openCall = nullptr;

    /// A copy, since a script may close it from a listener. These two throw if there is none.
    [[nodiscard]] runtime::World world() const;
    [[nodiscard]] const runtime::Call& call() const;
};

using Arguments = const std::vector<Variant>&;

struct NativeMethod {
    const char* name;
    Variant (*run)(NativeGame& self, Arguments given);
};

std::span<const NativeMethod> nativeMethods();

} // namespace waywright::godot
