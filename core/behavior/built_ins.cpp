#include "core/behavior/built_ins.h"

#include <algorithm>

namespace waywright {
namespace {

struct BuiltIn {
    Op op;
    SenseSpec spec;
};

const std::vector<BuiltIn>& builtIns()
{
    using enum ParameterSpec::Kind;
    static const std::vector<BuiltIn> all{
        {Op::Constant, {"dt", "Seconds in one tick.", Type::Number}},
        {Op::Constant, {"none", "No entity.", Type::Entity}},
        {Op::TimeInState,
         {"time_in_state", "Seconds that this state has been active; in the global state, the current one.",
          Type::Number}},
        {Op::SubstateFinished,
         {"substate_finished",
          "Whether the active substate is finished; in a parallel state, all its regions.", Type::Boolean}},
        {Op::StepsDone, {"steps_done", "Whether all of this state's steps have succeeded.", Type::Boolean}},
        {Op::StepFailed,
         {"step_failed", "Whether a step has failed, of this state or of an active one inside it.",
          Type::Boolean}},
        {Op::EventName,
         {"event_name", "The name of the event being tested, or else of the last one taken.", Type::Text}},
        {Op::EventSender, {"event_sender", "Who raised that event.", Type::Entity}},
        {Op::EventPosition, {"event_position", "Where that event happened.", Type::Position}},
        {Op::Min, {"min", "The lowest of two or more numbers.", Type::Number, {{"a"}, {"b"}}}},
        {Op::Max, {"max", "The highest of two or more numbers.", Type::Number, {{"a"}, {"b"}}}},
        {Op::Abs, {"abs", "A number without its sign.", Type::Number, {{"a"}}}},
        {Op::Min,
         {"clamp", "A number, kept from low to high.", Type::Number, {{"value"}, {"low"}, {"high"}}}},
        {Op::Lerp,
         {"lerp",
          "a when share is 0, b when it is 1, and in proportion otherwise. They are numbers or positions.",
          Type::Number,
          {{"a"}, {"b"}, {"share"}}}},
        {Op::If,
         {"if",
          "One of two values of the same type. The other is not worked out.",
          Type::Number,
          {{"condition", Boolean}, {"then"}, {"else"}}}},
        {Op::Direction,
         {"direction",
          "The way from one place to another, with a length of 1. Given one place, it starts here.",
          Type::Position,
          {{"from", Place, "", "self"}, {"to", Place}}}},
        {Op::Angle,
         {"angle",
          "The degrees between two directions, from 0 to 180.",
          Type::Number,
          {{"a", Position}, {"b", Position}}}},
        {Op::Dot,
         {"dot", "The dot product of two directions.", Type::Number, {{"a", Position}, {"b", Position}}}},
        {Op::Length,
         {"length",
          "The length of a direction, such as the difference of two positions.",
          Type::Number,
          {{"a", Position}}}},
    };
    return all;
}

} // namespace

const std::vector<SenseSpec>& builtInSenses()
{
    static const std::vector<SenseSpec> senses = [] {
        std::vector<SenseSpec> specs(builtIns().size());
        std::ranges::transform(builtIns(), specs.begin(), &BuiltIn::spec);
        return specs;
    }();
    return senses;
}

Op opOfBuiltIn(int index)
{
    return builtIns()[index].op;
}

} // namespace waywright
