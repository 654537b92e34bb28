#pragma once

#include "core/base/result.h"
#include "core/behavior/machine.h"
#include "core/level/project.h"

namespace waywright {

/// Runs one behavior with no level. A sense gives what it has been set to, an event raised to itself
/// arrives, and every other action does nothing.
class Trial final : private Host {
public:
    /// `settings` must declare what the program was compiled against.
    explicit Trial(std::shared_ptr<const Program> program, const ProjectSettings& settings = {});

    /// Sets a variable or a sense from text such as `12`, `true` or `1, 2, 3`.
    Result<void> set(std::string_view name, std::string_view text);

    /// The event is seen on the next tick.
    void raise(std::string_view event);

    const TakenTransition* step() { return m_machine.tick(*this); }

    [[nodiscard]] const Machine& machine() const { return m_machine; }
    [[nodiscard]] Literal valueOf(const CompiledVariable& variable) const;

    /// The senses that the program asks, with what they are set to.
    [[nodiscard]] std::vector<Variable> sensesInUse() const;

private:
    void act(const ActionRequest& request) override;
    Value sense(int sense, std::span<const Value> arguments) override;

    Value remember(const Literal& literal);
    void deliver(Symbol event, double lifetime);

    Machine m_machine;
    Vocabulary m_vocabulary;
    std::vector<Value> m_senses;
    std::vector<std::string> m_entities{"player", "self"};
    SymbolTexts m_texts;
};

} // namespace waywright
