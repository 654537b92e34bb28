#pragma once

#include "core/behavior/expression_compiler.h"
#include "core/debugger/reading.h"
#include "core/simulation/world.h"

namespace waywright {

/// An expression of the designer's, asked about one actor from outside its behavior. Beside that
/// behavior's variables it knows `state`, `health` and the spawns by name. `Observers` gives its value.
class Probe {
public:
    using Compiled = tl::expected<Probe, ExpressionError>;

    /// What its names can refer to.
    struct Scope {
        const Program* program; ///< Null for an actor with no behavior.
        const Spawn* spawn;     ///< Null if it is for no actor in particular.
        const Level& level;
        const Inputs& inputs; ///< They may put up walls.
        const Vocabulary& vocabulary;
        double tickRate;
    };

    /// A zone, door, team, event or player that is not there is an error, as any unknown name is.
    static Compiled compile(const std::string& text, const Scope& scope);
    static Compiled compile(const std::string& text, const World& world, EntityId actor);
    /// Passes on one that is true or false, and refuses any other.
    static Compiled asCondition(Probe probe);

    [[nodiscard]] const std::string& text() const { return m_text; }
    [[nodiscard]] Type type() const { return m_program->nodes[m_root].type; }
    /// The behavior's program, with this expression's nodes from `firstNode` through `root` at its end.
    [[nodiscard]] const Program& program() const { return *m_program; }
    [[nodiscard]] int firstNode() const { return m_firstNode; }
    [[nodiscard]] int root() const { return m_root; }
    /// Whether a node gives the same entity on every tick.
    [[nodiscard]] bool isFixedEntity(int node) const;

    /// A copy of the actor's machine that can evaluate it. The actor must run the program of its scope.
    [[nodiscard]] Machine machineFor(const SenseContext& context) const;

private:
    std::string m_text;
    std::shared_ptr<const Program> m_program;
    std::size_t m_firstAdded = 0; ///< Among the program's variables.
    int m_firstNode = 0;
    int m_root = 0;
};

} // namespace waywright
