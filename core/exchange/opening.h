#pragma once

#include "core/debugger/replay/recorded_run.h"
#include "core/exchange/settings/import_settings.h"
#include "core/project/project_store.h"

namespace waywright {

/// Whatever a user pointed at, as a project.
struct Opened : LoadedProject {
    std::optional<ProjectStore> store; ///< Only if it is in a project's folder.
    std::string level;                 ///< The one pointed at, or else the first; empty if there is none.
    std::string behavior;              ///< The one pointed at, if any.
    std::string scenario;              ///< Likewise.
    std::optional<Recording> recording;
    bool isRecordingsOwn = false; ///< The project is the copy in the recording.
    Path source;                  ///< The project's folder, or else the file that it was read from.
    ImportNotes importNotes;      ///< Only of a file that was imported.
    std::vector<Error> blanks;    ///< The values that its files leave blank.
};

enum class OpenScope {
    WholeProject,
    WhatIsNeeded, ///< If the path is a level or a behavior, other levels are not read.
    ForEditing,   ///< The whole project, and its levels even if they have holes: see `ProjectStore::holesIn`.
};

/// Opens a project's folder or any of its files, an export, a level or behavior on its own, a recording, or
/// a file that can be imported. It fails if the very file pointed at cannot be read.
Result<Opened> openPath(const Path& path, OpenScope scope, Progress* progress = nullptr,
                        const ImportSettings& settings = {});

struct RecordingChoice {
    Path project; ///< To replay it in, if set.
    /// Or else it opens by itself. Its project is the one that it names, or else the one that it is in. A
    /// recording of format 1 always needs that.
    bool prefersProject = false;
    int part = 0; ///< 0 for the last.
};

Result<Opened> openRecording(const Path& path, const RecordingChoice& choice, Progress* progress = nullptr,
                             const ImportSettings& settings = {});

} // namespace waywright
