#include "core/formats/recordings/part_reader.h"
#include "core/runtime/world_impl.h"
#include "tests/fuzz/targets/fuzz_targets.h"

namespace waywright {

namespace {

/// After a true export and start, and packed here, since no mutation would get past a checksum.
bool takesAsTicks(runtime::World::Impl& world, std::string_view content)
{
    static const std::string exported =
        blockOf(exportForRecording(world.loadedExport().project, "main").value());
    static const std::string start = blockOf(RecordingStart{
        .level = "main", .snapshot = PackedFormat{"WWSW", {}, 1 << 20}.unpack(world.save(), {}).value()});
    PartReader reader("stream");
    promise(reader.take(BlockKind::Export, exported.substr(blockHeaderSize)) &&
                reader.take(BlockKind::Start, start.substr(blockHeaderSize)),
            "a true start is refused");
    return reader.take(BlockKind::Ticks, packedBlock.pack(content)).has_value();
}

} // namespace

/// The letter of a message, and its content. A world must obey any request and go on.
bool fuzzLink(std::string_view input)
{
    const LinkMessage message{input.empty() ? '\0' : input.front(),
                              std::string(input.substr(input.empty() ? 0 : 1))};
    if (message.kind == LinkMessage::hello)
        return checkHello(message, "token").has_value();
    if (message.kind == LinkMessage::news)
        return newsIn(message).has_value();
    const auto request = requestIn(message);
    if (!request && message.kind != static_cast<char>(BlockKind::Ticks))
        return false;
    runtime::World world = worldForFuzzing(request && std::holds_alternative<PushedExport>(*request));
    if (!request)
        return takesAsTicks(*runtime::Internals::of(world), message.content);
    runtime::Internals::of(world)->obey(*request);
    world.advance(0.1);
    return true;
}

} // namespace waywright
