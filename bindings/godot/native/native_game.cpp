#include "bindings/godot/native/native_game.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace waywright::godot {

namespace {

using runtime::Call;
using runtime::Report;
using runtime::World;
using Self = NativeGame&;

/// Empty if it succeeded.
Variant faultIn(const Report& report)
{
    return report ? std::string() : report.message;
}

/// Every scalar is text.
Variant variantOf(const runtime::Node& node)
{
    if (node.size() == 0)
        return node.text().empty() ? Variant() : node.text();
    std::vector<Variant> items;
    std::vector<std::pair<Variant, Variant>> entries;
    for (std::size_t i = 0; i < node.size(); ++i) {
        if (node[0].key().empty())
            items.push_back(variantOf(node[i]));
        else
            entries.emplace_back(node[i].key(), variantOf(node[i]));
    }
    return entries.empty() ? Variant::arrayOf(items) : Variant::dictionaryOf(entries);
}

template <typename Items>
Variant arrayOfAll(const Items& items)
{
    return Variant::arrayOf(std::vector<Variant>(items.begin(), items.end()));
}

/// A standard action may ask a sense that the script has replaced too, so calls nest.
Variant answerOf(NativeGame& self, const Variant& function, const Call& call)
{
    const Call* outer = std::exchange(self.openCall, &call);
    Variant answer = function.call("call");
    self.openCall = outer;
    return answer;
}

runtime::Npc npcOf(const NativeGame& self, const Variant& entity)
{
    auto npc = self.world().npc(entity.entity());
    if (!npc)
        throw std::invalid_argument("that entity has no behavior");
    return *npc;
}

Variant openWorld(NativeGame& self, Arguments given)
{
    self.opened = self.game.openWorld(given.at(0).text(), static_cast<std::uint64_t>(given.at(1).integer()));
    if (!self.opened)
        return false;
    self.opened->onTransition([tell = given.at(2)](const World::Transition& taken) {
        tell.call("call", {taken.npc, taken.from, taken.to});
    });
    self.opened->onEvent([tell = given.at(3)](const runtime::Event& event) {
        const std::vector<std::pair<Variant, Variant>> data(event.data.begin(), event.data.end());
        tell.call("call", {event.sender, event.name, event.position, Variant::dictionaryOf(data)});
    });
    self.opened->onHit([tell = given.at(4)](const World::Hit& hit) {
        tell.call("call", {hit.attacker, hit.target, hit.damage, hit.healthLeft});
    });
    return true;
}

Variant loadExport(NativeGame& self, Arguments given)
{
    const auto read = [&](const std::string& path) {
        const Variant bytes = given.at(1).call("call", {path});
        return bytes.type() == GDEXTENSION_VARIANT_TYPE_NIL ? std::nullopt : std::optional(bytes.bytes());
    };
    using Missing = runtime::Game::Missing;
    return faultIn(
        self.game.load(given.at(0).text(), read, given.at(2).boolean() ? Missing::Allow : Missing::Refuse));
}

Variant setPose(NativeGame& self, Arguments given)
{
    World world = self.world();
    const runtime::Vec3 place = world.level().toPlace(given.at(1).vector());
    return world.setPose(given.at(0).entity(), place, world.level().toHeading(place, given.at(2).vector()),
                         given.at(3).boolean());
}

std::filesystem::path pathIn(const Variant& text)
{
    const std::string bytes = text.text();
    return std::u8string(bytes.begin(), bytes.end());
}

int smallIn(const Variant& number)
{
    return static_cast<int>(number.integer());
}

// clang-format off
const std::vector<NativeMethod> gameMethods{
    {"load", loadExport},
    {"open", openWorld},
    {"close", [](Self self, Arguments) { return self.opened.reset(), Variant(); }},
    {"name_of", [](Self self, Arguments given) -> Variant { return self.game.nameOf(given.at(0).entity()); }},
    {"config", [](Self self, Arguments given) {
        runtime::Node node = self.game.config();
        for (const Variant& key : given)
            node = node[key.text()];
        return variantOf(node);
    }},
    {"on_log", [](Self self, Arguments given) {
        self.game.onLog([tell = given.at(0)](const runtime::Game::LogLine& line) {
            tell.call("call", {line.isFault, line.text, line.entity});
        });
        return Variant();
    }},
    {"on_action", [](Self self, Arguments given) {
        self.game.onAction(given.at(0).text(), [&self, function = given.at(1)](const Call& call) {
            answerOf(self, function, call);
        });
        return Variant();
    }},
    {"on_sense", [](Self self, Arguments given) {
        const auto type = static_cast<runtime::Value::Type>(std::clamp(smallIn(given.at(1)), 1, 5));
        self.game.onSense(given.at(0).text(), type, [&self, type, function = given.at(2)](const Call& call) {
            return answerOf(self, function, call).value(type);
        });
        return Variant();
    }},

    {"call_entity", [](Self self, Arguments) -> Variant { return self.call().npc().entity(); }},
    {"call_argument", [](Self self, Arguments given) -> Variant { return self.call()[given.at(0).text()]; }},
    {"call_standard", [](Self self, Arguments) -> Variant { return self.call().standard(); }},
    {"call_explain", [](Self self, Arguments given) { return self.call().explain(given.at(0).text()), Variant(); }},
    {"call_report", [](Self self, Arguments given) {
        return self.call().report(static_cast<Call::Status>(std::clamp(smallIn(given.at(0)), 0, 2))), Variant();
    }},
    {"call_memory", [](Self self, Arguments given) -> Variant {
        double* memory = self.call().memory();
        const auto index = static_cast<std::size_t>(given.at(0).integer());
        if (memory == nullptr || index >= Call::memorySize)
            throw std::invalid_argument("only an action has memory, from 0 to 7");
        return memory[index] = given.size() > 1 ? given[1].number() : memory[index];
    }},

    {"step", [](Self self, Arguments) { return self.world().step(), Variant(); }},
    {"advance", [](Self self, Arguments given) -> Variant { return std::int64_t{self.world().advance(given.at(0).number())}; }},
    {"tick", [](Self self, Arguments) -> Variant { return self.world().tick(); }},
    {"hash", [](Self self, Arguments) -> Variant { return fmt::format("{:016x}", self.world().hash()); }},
    {"level_name", [](Self self, Arguments) -> Variant { return self.world().level().name(); }},
    {"to_world", [](Self self, Arguments given) -> Variant { return self.world().level().toWorld(given.at(0).vector()); }},
    {"to_place", [](Self self, Arguments given) -> Variant { return self.world().level().toPlace(given.at(0).vector()); }},
    {"is_door_open", [](Self self, Arguments given) -> Variant { return self.world().level().isDoorOpen(given.at(0).text()); }},
    {"set_door_open", [](Self self, Arguments given) -> Variant { return self.world().setDoorOpen(given.at(0).text(), given.at(1).boolean()); }},
    {"save", [](Self self, Arguments) { return Variant::bytesOf(self.world().save()); }},
    {"restore", [](Self self, Arguments given) { return faultIn(self.world().restore(given.at(0).bytes())); }},
    {"start_recording", [](Self self, Arguments given) { return faultIn(self.world().startRecording(pathIn(given.at(0)))); }},
    {"stop_recording", [](Self self, Arguments) { return faultIn(self.world().stopRecording()); }},
    {"listen", [](Self self, Arguments given) { return faultIn(self.world().listen({given.at(0).text(), given.at(1).boolean()})); }},
    {"is_paused", [](Self self, Arguments) -> Variant { return self.world().isPaused(); }},

    {"entities", [](Self self, Arguments) { return arrayOfAll(self.world().entities()); }},
    {"find", [](Self self, Arguments given) -> Variant { return self.world().find(given.at(0).text()); }},
    {"spawn", [](Self self, Arguments given) -> Variant {
        return self.world().spawn({given.at(0).text(), given.at(1).text(), given.at(2).text(), given.at(3).text(),
                                   given.at(4).vector(), given.at(5).number(), given.at(6).text()});
    }},
    {"despawn", [](Self self, Arguments given) -> Variant { return self.world().despawn(given.at(0).entity()); }},
    {"pose", [](Self self, Arguments given) {
        const World::Pose pose = self.world().pose(given.at(0).entity());
        return arrayOfAll(std::array{pose.position, pose.forward});
    }},
    {"set_pose", setPose},
    {"release", [](Self self, Arguments given) -> Variant { return self.world().release(given.at(0).entity()); }},
    {"intent", [](Self self, Arguments given) {
        const World::Intent intent = self.world().intent(given.at(0).entity());
        return Variant::arrayOf(std::array<Variant, 4>{intent.velocity, intent.target.position, intent.target.forward,
                                                       static_cast<std::int64_t>(intent.move)});
    }},
    {"health", [](Self self, Arguments given) -> Variant { return self.world().health(given.at(0).entity()); }},
    {"set_health", [](Self self, Arguments given) -> Variant { return self.world().setHealth(given.at(0).entity(), given.at(1).number()); }},
    {"leaves", [](Self self, Arguments given) {
        const auto npc = self.world().npc(given.at(0).entity());
        return arrayOfAll(npc ? npc->leaves() : std::vector<std::string>());
    }},
    {"is_in", [](Self self, Arguments given) -> Variant { return npcOf(self, given.at(0)).isIn(given.at(1).text()); }},
    {"variable", [](Self self, Arguments given) -> Variant { return npcOf(self, given.at(0)).variable(given.at(1).text()); }},
    {"set_variable", [](Self self, Arguments given) -> Variant {
        runtime::Npc npc = npcOf(self, given.at(0));
        return npc.setVariable(given.at(1).text(), given.at(2).value(npc.variable(given.at(1).text()).type()));
    }},
    {"tell", [](Self self, Arguments given) -> Variant { return self.world().tell(given.at(0).entity(), given.at(1).text()); }},
    {"send_to", [](Self self, Arguments given) -> Variant { return self.world().sendTo(given.at(0).entity(), given.at(1).vector()); }},
    {"throw_noise", [](Self self, Arguments given) -> Variant { return self.world().throwNoise(given.at(0).entity(), given.at(1).vector()); }},
    {"attack", [](Self self, Arguments given) -> Variant { return self.world().attack(given.at(0).entity()); }},
    {"hold", [](Self self, Arguments given) -> Variant {
        return self.world().hold(given.at(0).entity(), smallIn(given.at(1)), smallIn(given.at(2)), given.at(3).boolean());
    }},
};
// clang-format on

} // namespace

World NativeGame::world() const
{
    if (!opened)
        throw std::invalid_argument("the world is not open");
    return *opened;
}

const Call& NativeGame::call() const
{
    if (openCall == nullptr)
        throw std::invalid_argument("a WaywrightCall is valid only until its function returns");
    return *openCall;
}

std::span<const NativeMethod> nativeMethods()
{
    return gameMethods;
}

} // namespace waywright::godot
