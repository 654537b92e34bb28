#include "core/formats/recording_format.h"

#include "core/formats/yaml/field.h"
#include "core/formats/yaml/yaml_writer.h"

#include <fmt/core.h>

namespace waywright {

std::string writeRecording(const Run& run)
{
    const auto tickData = [](std::int64_t tick) { return Data::ofNumber(static_cast<double>(tick)); };
    Data inputs = Data::list();
    for (const SendInput& input : run.inputs()) {
        inputs.append(Data::flowMap()
                          .add("tick", tickData(input.tick))
                          .add("send", Data::ofText(input.actor))
                          .add("to", dataOfPoint(input.to)));
    }
    Data transitions = Data::list();
    for (const Happening& happening : run.happenings()) {
        if (happening.kind != Happening::Kind::Transition)
            continue;
        const Role& role = run.world().roles[happening.actor];
        transitions.append(Data::flowMap()
                               .add("tick", tickData(happening.tick))
                               .add("npc", Data::ofText(role.spawn->name))
                               .add("from", Data::ofText(role.program->statePaths[happening.transition.from]))
                               .add("to", Data::ofText(role.program->statePaths[happening.transition.to])));
    }
    return writeYaml(newDocument()
                         .add("level", Data::ofText(run.world().level->name))
                         .add("seed", {.kind = Data::Kind::Scalar, .text = std::to_string(run.seed())})
                         .add("ticks", tickData(run.tick()))
                         .add("hash", Data::ofText(fmt::format("{:016x}", run.state().hash())))
                         .add("inputs", std::move(inputs))
                         .add("transitions", std::move(transitions)));
}

} // namespace waywright
