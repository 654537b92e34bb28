#pragma once

#include "core/project/damaged_ground.h"

#include <map>

namespace waywright {

constexpr std::string_view autosaveNoteName = "autosave.yaml";

/// An autosave is a whole copy of a project, with this note in it.
struct AutosaveNote {
    std::string name;    ///< The project's.
    std::string project; ///< Its folder; empty if it has none yet.
    std::string time;    ///< In ISO 8601.
    /// The YAML files with unsaved edits, each with a hash of the bytes that the edits started from.
    std::map<std::string, std::string> edited;
    /// By the level's file. The copy lists what was built there, so it would not know of them otherwise.
    std::multimap<std::string, GroundHole> holesBuiltOver;
};

/// It first finishes an autosave that was cut short.
Result<AutosaveNote> readAutosaveNote(const Path& autosave);

} // namespace waywright
