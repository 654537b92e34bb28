#pragma once

#include "core/runtime/world_npc.h"
#include "waywright/runtime.h"
#include "waywright/runtime_c.h"

#include <algorithm>
#include <mutex>
#include <shared_mutex>
#include <unordered_set>

namespace ww = waywright::runtime;

struct WwGame : ww::Game {};
struct WwLevel : ww::Level {};
struct WwNpc : ww::Npc {};
struct WwPath : ww::Path {};
struct WwRecorder : ww::Recorder {};

struct WwWorld : ww::World {};

struct WwFile {
    std::optional<std::string> bytes;
};

struct WwCall {
    const ww::Call& call;
    WwNpc npc;
    ww::Value answer;
};

namespace waywright::c_api {

static_assert(WwEntity == static_cast<int>(ww::Value::Type::Entity));
static_assert(WwFly == static_cast<int>(ww::PathPoint::Move::Fly));
static_assert(WwMovement == static_cast<int>(ww::Level::Passing::Movement));
static_assert(WwFailed == static_cast<int>(ww::Call::Status::Failed));
static_assert(WwOnce == static_cast<int>(ww::Route::Mode::Once));
static_assert(WwVoxelLevel == static_cast<int>(ww::Level::Kind::Voxel));

inline std::string_view viewOfC(const char* text)
{
    return text != nullptr ? text : "";
}

inline std::filesystem::path pathOfC(const char* text)
{
    const std::string_view bytes = viewOfC(text);
    return std::u8string(bytes.begin(), bytes.end());
}

/// Names repeat, so keeping each for good costs little, and a caller can hold several at once.
inline const char* lasting(const std::string& text)
{
    static std::shared_mutex mutex;
    static std::unordered_set<std::string> kept;
    if (const std::shared_lock lock(mutex); kept.contains(text))
        return kept.find(text)->c_str();
    const std::scoped_lock lock(mutex);
    return kept.insert(text).first->c_str();
}

inline ww::Traveller travellerOfC(const char* agent, const char* team)
{
    return {std::string(viewOfC(agent)), std::string(viewOfC(team))};
}

inline ww::Vec3 fromC(const WwVec3& point)
{
    return {point.x, point.y, point.z};
}

inline WwVec3 toC(const ww::Vec3& point)
{
    return {point.x, point.y, point.z};
}

inline ww::Value fromC(const WwValue& value)
{
    switch (value.type) {
    case WwNumber: return value.number;
    case WwBoolean: return value.boolean;
    case WwText: return value.text;
    case WwPosition: return fromC(value.position);
    case WwEntity: return ww::Entity{value.entity};
    default: return {};
    }
}

inline WwValue toC(const ww::Value& value)
{
    return {static_cast<int>(value.type()),
            value.entity().id,
            value.boolean(),
            value.number(),
            toC(value.position()),
            value.type() == ww::Value::Type::Text ? lasting(value.text()) : ""};
}

inline bool toC(const ww::Report& report, const char** message)
{
    thread_local std::string latest;
    latest = report.message;
    if (message != nullptr)
        *message = latest.c_str();
    return report.succeeded;
}

template <typename Handle, typename Wrapped>
Handle* handleOf(std::optional<Wrapped> wrapped)
{
    return wrapped ? new Handle{std::move(*wrapped)} : nullptr;
}

/// The game's `data`, for as long as any copy of the function that it was given with lives.
inline std::shared_ptr<void> owned(void* data, WwDestroy destroy)
{
    return {data, [destroy](void* held) {
                if (destroy != nullptr)
                    destroy(held);
            }};
}

/// The handle that the game knows an NPC by. A world's NPC gets one when it first needs it. `standIn` is for
/// a bare one whose handle the game has freed from within its tick.
inline WwNpc* knownHandleOf(const ww::Npc& npc, WwNpc* standIn)
{
    ww::Npc::Impl& impl = *ww::Internals::of(npc);
    if (impl.handleInC == nullptr && dynamic_cast<ww::WorldNpc*>(&impl) != nullptr) {
        impl.ownedHandleInC = std::make_shared<WwNpc>(WwNpc{npc});
        impl.handleInC = impl.ownedHandleInC.get();
    }
    return impl.handleInC != nullptr ? static_cast<WwNpc*>(impl.handleInC) : standIn;
}

inline int copyIfItFits(const std::string& saved, char* bytes, int room)
{
    if (std::ssize(saved) <= room)
        std::ranges::copy(saved, bytes);
    return static_cast<int>(saved.size());
}

template <typename Items>
bool hasIndex(const Items& items, int index)
{
    return index >= 0 && static_cast<std::size_t>(index) < items.size();
}

} // namespace waywright::c_api
