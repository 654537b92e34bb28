#pragma once

#include "core/base/random.h"
#include "core/base/result.h"
#include "core/behavior/machine.h"
#include "core/level/project.h"

namespace waywright {

/// Runs one behavior with no level. A sense gives what it has been set to, an event raised to itself
/// arrives, and every other action does nothing. As a step, a `wait` takes its time, and a walk runs until
/// `arrived` or `path_failed` is set.
class Trial final : private ValueHost {
public:
    /// `project` must declare what the program was compiled against.
    explicit Trial(std::shared_ptr<const Program> program, const Project& project = {});

    /// Sets a variable, a sense, or as `event.NAME` what `raise` gives its events, from text such as `12`,
    /// `true` or `1, 2, 3`.
    Result<void> set(std::string_view name, std::string_view text);

    /// The event is seen on the next tick.
    void raise(std::string_view event);

    Machine::Taken step() { return m_machine.tick(*this); }

    [[nodiscard]] const Machine& machine() const { return m_machine; }
    [[nodiscard]] Literal valueOf(const CompiledVariable& variable) const;

    /// The senses that the program asks, and the event data that it reads, with what they are set to.
    [[nodiscard]] std::vector<Variable> sensesInUse() const;

private:
    ActionStatus act(const ActionRequest& request) override;
    Value sense(int sense, std::span<const Value> arguments, int state) override;

    [[nodiscard]] Literal literalOf(const Value& value) const;

    Value remember(const Literal& literal);
    void deliver(Symbol event, double lifetime, std::span<const Datum> data);

    Machine m_machine;
    Vocabulary m_vocabulary;
    std::vector<Value> m_senses;
    std::vector<Datum> m_data;
    std::optional<Random> m_dice = Random(1); ///< Until `random` is set.
    std::vector<std::string> m_entities{"player", "self"};
    SymbolTexts m_texts;
};

} // namespace waywright
