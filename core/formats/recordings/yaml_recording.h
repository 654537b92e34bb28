#pragma once

#include "core/formats/recordings/recording.h"
#include "core/storage/files/files.h"

// The editor's recordings of format 1.

namespace waywright {

/// Of a very long list of transitions it reads only the first, since a replay gives the rest.
Result<Recording> loadYamlRecording(const Path& file);

bool looksLikeYamlRecording(const Path& file);

} // namespace waywright
