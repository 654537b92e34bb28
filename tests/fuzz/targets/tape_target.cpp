#include "core/debugger/replay/recorded_level.h"
#include "core/debugger/why.h"
#include "core/formats/behaviors/behavior_format.h"
#include "core/formats/recordings/tape_format.h"
#include "core/level/templates.h"
#include "core/storage/files/packed_file.h"
#include "core/storage/yaml/yaml_parser.h"
#include "tests/fuzz/targets/fuzz_targets.h"

namespace waywright {

namespace {

/// The names are those of the sample game, which recorded the seed.
Project projectForTapes()
{
    const std::string file = "watchman.yaml";
    const Data written = parseYaml(R"yaml(format: 1
variables: {sight: 9, foe: {entity: player}, post: [1, 1, 1]}
initial: patrol
states:
  patrol:
    execute: [follow_route: {}]
    transitions:
      - {to: alert, when: "can_see(player, sight) or in_zone('gate', post)", cooldown: 12}
      - {to: alert, event: noise, when: "can_see(event_position) and can_hear(event_sender)"}
  alert:
    transitions: [{to: previous, when: "not can_see(foe, sight)", for: 2}]
    initial: chase
    states:
      chase: {transitions: [{to: scold, when: distance(player) <= 1.2}]}
      scold: {enter: [log: off home], criteria: time_in_state >= 4}
)yaml",
                                   file)
                             .value();
    Project project;
    project.put(readBehavior(Field(written, file), "watchman"));
    project.put(starterLevel("yard"));
    return project;
}

} // namespace

/// What the frame of a game's recording holds. Its first ticks are played and explained.
bool fuzzTape(std::string_view input)
{
    static const Project project = projectForTapes();
    static NavigatorCache navigators;
    const auto recording = decodeTape(PackedFormat{"WWRN", {}, input.size()}.pack(input), "fuzzed.wwrun");
    const auto loaded = recording.and_then(
        [](const Recording& read) { return loadLevelFor(read, project, "yard", navigators); });
    if (!loaded)
        return false;
    const auto& roles = (*loaded)->roles;
    const auto npc = std::ranges::find_if(roles, [](const Role& role) { return role.program != nullptr; });
    for (World world(*loaded, 1); world.tick() < std::min<std::int64_t>(recording->ticks, 12);) {
        if (npc == roles.end())
            world.step();
        else
            stepAndExplain(world, static_cast<EntityId>(npc - roles.begin()));
    }
    return true;
}

} // namespace waywright
