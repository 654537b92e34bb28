// Registers the one class of the native layer.

#include "bindings/godot/native/native_game.h"

namespace waywright::godot {

namespace {

constexpr const char* nativeClass = "WaywrightNative";
using Instance = std::shared_ptr<NativeGame>;

GDExtensionObjectPtr createInstance(void* /*classData*/, GDExtensionBool /*notifies*/)
{
    GDExtensionObjectPtr object = engine<GDExtensionInterfaceClassdbConstructObject2>(
        "classdb_construct_object2")(Builtin::name("RefCounted").pointer());
    engine<GDExtensionInterfaceObjectSetInstance>("object_set_instance")(
        object, Builtin::name(nativeClass).pointer(), new Instance(std::make_shared<NativeGame>()));
    return object;
}

void callMethod(void* methodData, GDExtensionClassInstancePtr instance,
                const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                GDExtensionVariantPtr result, GDExtensionCallError* /*error*/)
{
    const auto& method = *static_cast<const NativeMethod*>(methodData);
    // A script may free the object from a listener.
    const Instance kept = *static_cast<Instance*>(instance);
    try {
        std::vector<Variant> given;
        std::transform(arguments, arguments + count, std::back_inserter(given), Variant::copyOf);
        method.run(*kept, given).moveInto(result);
    } catch (const std::exception& fault) {
        engine<GDExtensionInterfacePrintError>("print_error")(
            (std::string("Waywright: ") + fault.what()).c_str(), method.name, nativeClass, 0, 0);
    }
}

void registerClass(void* library, GDExtensionInitializationLevel level)
{
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    const Builtin name = Builtin::name(nativeClass);
    GDExtensionClassCreationInfo4 creation{};
    creation.is_exposed = 1;
    creation.create_instance_func = createInstance;
    creation.free_instance_func = [](void*, void* instance) { delete static_cast<Instance*>(instance); };
    engine<GDExtensionInterfaceClassdbRegisterExtensionClass4>("classdb_register_extension_class4")(
        library, name.pointer(), Builtin::name("RefCounted").pointer(), &creation);

    constexpr std::uint32_t nilIsVariant = 1 << 17;
    const Builtin noName = Builtin::name("");
    const Builtin noHint = Builtin::string("");
    GDExtensionPropertyInfo anything{
        GDEXTENSION_VARIANT_TYPE_NIL, noName.pointer(), noName.pointer(), 0, noHint.pointer(), nilIsVariant};
    for (const NativeMethod& method : nativeMethods()) {
        const Builtin methodName = Builtin::name(method.name);
        GDExtensionClassMethodInfo info{};
        info.name = methodName.pointer();
        info.method_userdata = const_cast<NativeMethod*>(&method);
        info.call_func = callMethod;
        info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
        info.has_return_value = 1;
        info.return_value_info = &anything;
        engine<GDExtensionInterfaceClassdbRegisterExtensionClassMethod>(
            "classdb_register_extension_class_method")(library, name.pointer(), &info);
    }
}

void unregisterClass(void* library, GDExtensionInitializationLevel level)
{
    if (level == GDEXTENSION_INITIALIZATION_SCENE)
        engine<GDExtensionInterfaceClassdbUnregisterExtensionClass>("classdb_unregister_extension_class")(
            library, Builtin::name(nativeClass).pointer());
}

} // namespace

extern "C" WAYWRIGHT_API GDExtensionBool waywrightGodotInit(GDExtensionInterfaceGetProcAddress find,
                                                            GDExtensionClassLibraryPtr library,
                                                            GDExtensionInitialization* initialization)
{
    findInEngine = find;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, library, registerClass, unregisterClass};
    return 1;
}

} // namespace waywright::godot
