#pragma once

#include "core/behavior/program.h"
#include "core/level/project.h"
#include "core/runtime/call_impl.h"
#include "core/runtime/names.h"
#include "core/storage/files/files.h"

namespace waywright {

/// The functions that a game has registered.
struct Registry {
    struct Sense {
        runtime::Value::Type type = runtime::Value::Type::Nothing;
        runtime::Game::Sense function;
    };

    std::map<std::string, runtime::Game::Action, std::less<>> actions;
    std::map<std::string, Sense, std::less<>> senses;
    runtime::Game::StateLeft stateLeft;
    runtime::Game::TeamVariableSet teamVariableSet;
    runtime::Game::RayCast rayCast;
};

/// One load of an export, compiled and bound to the game's functions. It never changes, so ticks need no
/// lock.
struct LoadedExport {
    struct Sense {
        runtime::Game::Sense function; ///< If there is none, it gives the NPC itself, or else `value`.
        bool isSelf = false;
        Value value;
    };

    /// One of a program's calls, as a bare machine makes it.
    struct BoundCall {
        runtime::Call::Impl::Site site;
        const runtime::Game::Action* action = nullptr; ///< Null if the game has no function for it.
        const runtime::Game::Sense* sense = nullptr;
        int slot = 0; ///< Of an action's memory, or of a sense's answer.
        runtime::Value::Type answerType = runtime::Value::Type::Nothing;
        bool isStep = false;
    };
    struct BoundProgram {
        std::vector<runtime::Call::Impl::Argument> arguments;
        std::vector<BoundCall> calls; ///< In the order of its code.
    };

    Path file;
    Project project;
    Data config;
    glm::dmat3 toEngine{1};
    Vocabulary vocabulary;
    SharedByName<Program> programs;
    std::vector<runtime::Game::Action> actions; ///< These two are in the order of the vocabulary.
    std::vector<Sense> senses;
    std::map<std::string, BoundProgram, std::less<>> boundPrograms;
    runtime::Game::StateLeft stateLeft;
    runtime::Game::TeamVariableSet teamVariableSet;
    runtime::Game::RayCast rayCast;

    std::vector<std::string>
        events; ///< Sorted: those that are declared, or that a transition or a door waits for.
    std::vector<std::string> misspellings; ///< Of the names that the game has registered, as faults.

    /// By behavior: why no bare machine can run it.
    std::map<std::string, std::string, std::less<>> unmetNeeds;
};

/// Null if it fails. `report` receives the faults and what is missing. With a `base`, it has that one's
/// other levels, coordinates and `config`.
std::shared_ptr<const LoadedExport> loadExport(const SourceFolder& folder, const std::string& fileName,
                                               const Registry& registry, runtime::Game::Missing missing,
                                               GameNames& names, runtime::Report& report,
                                               const LoadedExport* base);

} // namespace waywright
