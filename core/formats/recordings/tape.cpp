#include "core/formats/recordings/tape.h"

#include "core/base/bytes.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace waywright {

namespace {

/// Far more than a machine counts in a century, and far from overflow.
constexpr std::int64_t mostMachineTicks = std::int64_t{1} << 50;

/// In the word of an event's name, which needs only 53 bits: its keeper and its data follow.
constexpr std::uint64_t eventHasMore = std::uint64_t{1} << 63;

// The bits of a state's flags.
constexpr std::uint64_t stateIsActive = 1;
constexpr std::uint64_t stateHasEvent = 2;

class CueWriter : public ByteWriter {
public:
    explicit CueWriter(std::set<EntityId>& mentioned) : m_mentioned(mentioned) {}

    void put(const TapePose& pose)
    {
        put(pose.at);
        putNumber(pose.facing);
    }

    void put(const TapeSetting& setting)
    {
        put(setting.variable);
        put(setting.value);
        putCount(setting.afterActions);
    }

    void put(const Event& event)
    {
        const bool hasMore = event.keeper != Symbol::Empty || !event.data.empty();
        put64(static_cast<std::uint64_t>(event.name) | (hasMore ? eventHasMore : 0));
        putEntity(event.sender);
        put(event.position);
        putCount(event.raisedAt);
        putCount(event.lastSeenAt);
        if (hasMore) {
            put(event.keeper);
            put(event.data);
        }
    }

    void put(const MachineMemory& memory)
    {
        putCount(memory.tick);
        put(memory.variables);
        put(memory.states);
        put(memory.numbers);
        put(memory.events);
        put(memory.takenEvent);
    }

    void put(const RecordedTick& recorded)
    {
        putCount(recorded.isStart ? 1 : recorded.transitions.empty() ? 0 : 1 + recorded.transitions.size());
        put(recorded.answers);
        put(recorded.settings);
        for (const auto& [from, to] : recorded.transitions) {
            put(from);
            put(to);
        }
    }

private:
    template <typename Item>
    void put(const std::vector<Item>& items)
    {
        putCount(items.size());
        for (const Item& item : items)
            put(item);
    }

    void put(double number) { putNumber(number); }
    void put(Symbol symbol) { put64(static_cast<std::uint64_t>(symbol)); }

    void put(const glm::dvec3& point)
    {
        for (int axis = 0; axis < 3; ++axis)
            putNumber(point[axis]);
    }

    void putEntity(EntityId entity)
    {
        m_mentioned.insert(entity);
        putCount(entity + 1);
    }

    void put(const Value& value)
    {
        putCount(static_cast<std::uint64_t>(value.type));
        switch (value.type) {
        case Type::Number: putNumber(value.number()); break;
        case Type::Boolean: putCount(value.boolean() ? 1 : 0); break;
        case Type::Text: put(value.symbol()); break;
        case Type::Position: put(value.position()); break;
        case Type::Entity: putEntity(value.entity()); break;
        }
    }

    void put(const RecordedTick::Answer& answer)
    {
        put(answer.sense);
        put(answer.arguments);
        put(answer.value);
    }

    void put(const Datum& datum)
    {
        put(datum.name);
        put(datum.value);
    }

    void put(const MachineMemory::OfVariable& variable)
    {
        put(variable.name);
        put(variable.value);
    }

    void put(const MachineMemory::OfState& state)
    {
        put(state.path);
        putCount((state.isActive ? stateIsActive : 0) | (state.takenEvent ? stateHasEvent : 0));
        put64(static_cast<std::uint64_t>(state.ticks));
        put(state.substate);
        put(state.left);
        if (state.takenEvent)
            put(*state.takenEvent);
    }

    void put(const MachineMemory::Numbers& numbers)
    {
        put(numbers.owner);
        put(numbers.values);
    }

    std::set<EntityId>& m_mentioned;
};

class CueReader : public ByteReader {
public:
    CueReader(std::string_view cues, const Tape& tape) : ByteReader{cues}, m_tape(tape) {}

    TapeCue takeCue()
    {
        switch (takeCount(std::variant_size_v<TapeCue> - 1)) {
        case 0: return takeOne<TapePose>();
        case 1: return takeOne<TapeSetting>();
        case 2: return takeOne<Event>();
        case 3: return takeOne<MachineMemory>();
        default: return takeOne<RecordedTick>();
        }
    }

private:
    template <typename Item>
    Item takeOne()
    {
        Item item{};
        fill(item);
        return item;
    }

    template <typename Item>
    void fill(std::vector<Item>& items)
    {
        for (std::size_t left = takeLength(); left > 0; --left)
            items.push_back(takeOne<Item>());
    }

    void fill(double& number) { number = takeNumber(); }

    static Symbol symbolOfWord(std::uint64_t word)
    {
        if (word >> std::numeric_limits<double>::digits != 0)
            throw MalformedBytes{"a name is out of range"};
        return Symbol{word};
    }

    void fill(Symbol& symbol) { symbol = symbolOfWord(take64()); }

    void fill(glm::dvec3& point)
    {
        for (int axis = 0; axis < 3; ++axis)
            point[axis] = takeNumber();
    }

    std::int64_t takeTick() { return static_cast<std::int64_t>(takeCount(mostMachineTicks)); }

    EntityId takeEntity()
    {
        const EntityId number = static_cast<EntityId>(takeCount(std::numeric_limits<EntityId>::max())) - 1;
        const auto track = std::ranges::lower_bound(m_tape.tracks, number, {}, &TapeTrack::number);
        return track != m_tape.tracks.end() && track->number == number
                   ? static_cast<EntityId>(track - m_tape.tracks.begin())
                   : nobody;
    }

    void fill(Value& value)
    {
        switch (static_cast<Type>(takeCount(static_cast<std::uint64_t>(Type::Entity)))) {
        case Type::Number: value = Value::ofNumber(takeNumber()); break;
        case Type::Boolean: value = Value::ofBoolean(takeCount(1) == 1); break;
        case Type::Text: value = Value::ofSymbol(takeOne<Symbol>()); break;
        case Type::Position: value = Value::ofPosition(takeOne<glm::dvec3>()); break;
        case Type::Entity: value = Value::ofEntity(takeEntity()); break;
        }
    }

    void fill(TapePose& pose)
    {
        fill(pose.at);
        fill(pose.facing);
        if (!std::isfinite(pose.at.x + pose.at.y + pose.at.z + pose.facing))
            throw MalformedBytes{"a place is not a number"};
    }

    void fill(TapeSetting& setting)
    {
        fill(setting.variable);
        fill(setting.value);
        setting.afterActions = static_cast<int>(takeCount(std::numeric_limits<int>::max()));
    }

    void fill(Event& event)
    {
        const std::uint64_t word = take64();
        event.name = symbolOfWord(word & ~eventHasMore);
        event.sender = takeEntity();
        fill(event.position);
        event.raisedAt = takeTick();
        event.lastSeenAt = takeTick();
        if ((word & eventHasMore) != 0) {
            fill(event.keeper);
            fill(event.data);
        }
    }

    void fill(Datum& datum)
    {
        fill(datum.name);
        fill(datum.value);
    }

    void fill(MachineMemory::OfVariable& variable)
    {
        fill(variable.name);
        fill(variable.value);
    }

    void fill(MachineMemory::OfState& state)
    {
        fill(state.path);
        const std::uint64_t flags = takeCount(stateIsActive | stateHasEvent);
        state.isActive = (flags & stateIsActive) != 0;
        state.ticks = std::clamp(static_cast<std::int64_t>(take64()), -mostMachineTicks, mostMachineTicks);
        fill(state.substate);
        fill(state.left);
        if ((flags & stateHasEvent) != 0)
            state.takenEvent = takeOne<Event>();
    }

    void fill(MachineMemory::Numbers& numbers)
    {
        fill(numbers.owner);
        fill(numbers.values);
    }

    void fill(MachineMemory& memory)
    {
        memory.tick = takeTick();
        fill(memory.variables);
        fill(memory.states);
        fill(memory.numbers);
        fill(memory.events);
        fill(memory.takenEvent);
    }

    void fill(RecordedTick::Answer& answer)
    {
        fill(answer.sense);
        fill(answer.arguments);
        fill(answer.value);
    }

    void fill(RecordedTick& recorded)
    {
        const std::uint64_t kind = takeCount(std::numeric_limits<int>::max());
        recorded.isStart = kind == 1;
        fill(recorded.answers);
        fill(recorded.settings);
        for (std::uint64_t left = kind; left > 1; --left) {
            auto& [from, to] = recorded.transitions.emplace_back();
            fill(from);
            fill(to);
        }
    }

    const Tape& m_tape;
};

} // namespace

void TapeTrack::append(std::int64_t tick, const TapeCue& cue, std::set<EntityId>& mentioned)
{
    CueWriter writer(mentioned);
    writer.bytes = std::move(cues);
    writer.putCount(cue.index());
    std::visit([&](const auto& content) { writer.put(content); }, cue);
    cues = std::move(writer.bytes);
    if (frames.empty() || frames.back().tick != tick)
        frames.push_back({static_cast<std::int32_t>(tick)});
    frames.back().end = static_cast<std::uint32_t>(cues.size());
}

std::vector<TapeCue> Tape::cuesAt(const TapeTrack& track, std::int64_t tick) const
{
    std::vector<TapeCue> cues;
    const auto frame = std::ranges::lower_bound(track.frames, tick, {}, &TapeTrack::Frame::tick);
    if (frame == track.frames.end() || frame->tick != tick)
        return cues;
    const std::size_t begin = frame == track.frames.begin() ? 0 : (frame - 1)->end;
    for (CueReader reader(std::string_view(track.cues).substr(begin, frame->end - begin), *this);
         !reader.bytes.empty();)
        cues.push_back(reader.takeCue());
    return cues;
}

} // namespace waywright
