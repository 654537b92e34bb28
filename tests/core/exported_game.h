#pragma once

#include "core/project/game_export.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "waywright/runtime.h"

namespace waywright {

/// A game over a project that is exported to a folder of its own.
struct ExportedGame {
    Scratch scratch;
    runtime::Game game;

    [[nodiscard]] Path folder() const { return scratch.path("export"); }

    /// The report's message.
    std::string load(const Project& project, runtime::Game::Missing missing = runtime::Game::Missing::Allow)
    {
        const auto files = exportGame(project, folder());
        if (!files)
            qFatal("%s", files.error().toString().c_str());
        const runtime::Report report = game.load(folder(), missing);
        return report ? "" : report.message;
    }

    /// Registers every sense that the export needs, with random answers, and `action` for every action.
    void answerAtRandom(const Project& project, Random& dice, const runtime::Game::Action& action)
    {
        load(project);
        const runtime::Node needs = game.config()["needs"];
        for (std::size_t i = 0; i < needs["actions"].size(); ++i)
            game.onAction(needs["actions"][i].key(), action);
        for (std::size_t i = 0; i < needs["senses"].size(); ++i) {
            const std::string name = needs["senses"][i].key();
            if (const std::string gives = needs["senses"][i]["gives"].text(); gives == "boolean")
                game.onSense(name, [&dice](const runtime::Call&) { return dice.unit() < 0.2; });
            else if (gives == "number")
                game.onSense(name, [&dice](const runtime::Call&) { return dice.unit() * 12; });
            else if (gives == "position")
                game.onSense(name, [&dice](const runtime::Call&) {
                    return runtime::Vec3{dice.unit(), 1, 2};
                });
        }
        load(project);
    }

    /// One of those that the behaviors of `randomProject` wait for, and others.
    static runtime::Event randomEvent(Random& dice)
    {
        static constexpr std::array names{"ping", "alarm", "noise", "hit"};
        return {.name = pickFrom(names, dice), .lifetime = dice.unit(), .position = {dice.unit(), 1, 2}};
    }
};

} // namespace waywright
