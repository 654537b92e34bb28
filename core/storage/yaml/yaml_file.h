#pragma once

#include "core/base/data.h"
#include "core/storage/files/text_file.h"

#include <functional>

namespace waywright {

/// A YAML file at every stage of being read.
struct YamlFile {
    std::string name; ///< Its path, as errors give it.
    std::string stem;
    std::string bytes;
    DecodedText decoded;
    Data root;
};

Result<YamlFile> readYamlFile(const Path& path);

Result<YamlFile> parseYamlFile(std::string bytes, const Path& path);

/// Reads the bytes at `place` as the file `path`.
Result<YamlFile> readYamlFileFrom(const Path& place, const Path& path);

/// Reads what is about to be written to `path` as loading will, so that nothing is written that does not load
/// again. `read` takes the parsed file, and gives a `Result<void>`.
Result<void> checkLoadsAgain(std::string bytes, const Path& path,
                             const std::function<Result<void>(const YamlFile&)>& read);

bool hasYamlExtension(const Path& path);

/// Those directly in `folder`, in order of name, without hidden ones.
std::vector<Path> yamlFilesIn(const Path& folder);

} // namespace waywright
