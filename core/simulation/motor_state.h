#pragma once

#include "core/base/archive.h"

#include <cassert>
#include <memory>

namespace waywright {

/// What one kind of level keeps about a body beyond its `Walker`. Only that kind knows the type; all others
/// can copy it, save it and hash it.
class MotorState {
public:
    MotorState() = default;
    MotorState(const MotorState& other) : m_held(other.m_held ? other.m_held->copy() : nullptr) {}
    MotorState(MotorState&&) noexcept = default;
    MotorState& operator=(const MotorState& other) { return *this = MotorState(other); }
    MotorState& operator=(MotorState&&) noexcept = default;
    ~MotorState() = default;

    template <typename State>
    void set(State state)
    {
        m_held = std::make_unique<Holder<State>>(std::move(state));
    }

    template <typename State>
    [[nodiscard]] State& as()
    {
        assert(dynamic_cast<Holder<State>*>(m_held.get()) != nullptr);
        return static_cast<Holder<State>&>(*m_held).state;
    }

    template <typename State>
    [[nodiscard]] const State& as() const
    {
        assert(dynamic_cast<const Holder<State>*>(m_held.get()) != nullptr);
        return static_cast<const Holder<State>&>(*m_held).state;
    }

    /// Reading needs it to hold a state of the type that was written.
    template <typename Archive>
    void fields(Archive& archive)
    {
        if (m_held)
            m_held->transfer(archive);
    }

private:
    struct Held {
        virtual ~Held() = default;
        [[nodiscard]] virtual std::unique_ptr<Held> copy() const = 0;
        virtual void transfer(ArchiveWriter& archive) = 0;
        virtual void transfer(ArchiveReader& archive) = 0;
    };

    template <typename State>
    struct Holder final : Held {
        explicit Holder(State held) : state(std::move(held)) {}
        [[nodiscard]] std::unique_ptr<Held> copy() const override { return std::make_unique<Holder>(state); }
        void transfer(ArchiveWriter& archive) override { archive(state); }
        void transfer(ArchiveReader& archive) override { archive(state); }

        State state;
    };

    std::unique_ptr<Held> m_held;
};

} // namespace waywright
