#pragma once

#include "core/formats/files/files.h"
#include "core/formats/recordings/recording.h"

// The editor's recordings of format 1.

namespace waywright {

/// Of a very long list of transitions it reads only the first, since a replay gives the rest.
Result<Recording> loadYamlRecording(const Path& file);

bool looksLikeYamlRecording(const Path& file);

} // namespace waywright
