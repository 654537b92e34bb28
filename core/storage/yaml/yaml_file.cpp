#include "core/storage/yaml/yaml_file.h"

#include "core/base/text.h"
#include "core/storage/yaml/yaml_parser.h"

#include <fmt/format.h>

#include <algorithm>

namespace waywright {

Result<YamlFile> parseYamlFile(std::string bytes, const Path& path)
{
    auto decoded = decodeText(bytes, textOf(path));
    if (!decoded)
        return failure(decoded.error());
    auto root = parseYaml(decoded->text, textOf(path));
    if (!root)
        return failure(root.error());
    return YamlFile{textOf(path), textOf(path.stem()), std::move(bytes), std::move(*decoded),
                    std::move(*root)};
}

Result<YamlFile> readYamlFile(const Path& path)
{
    return readYamlFileFrom(path, path);
}

Result<YamlFile> readYamlFileFrom(const Path& place, const Path& path)
{
    return readFile(place, largestYamlFile).and_then([&](std::string bytes) {
        return parseYamlFile(std::move(bytes), path);
    });
}

Result<void> checkLoadsAgain(std::string bytes, const Path& path,
                             const std::function<Result<void>(const YamlFile&)>& read)
{
    if (bytes.size() > largestYamlFile)
        return failureIn(
            path, fmt::format("nothing was written, as this file would have {} bytes, and none over {} "
                              "can be loaded; put less in it",
                              bytes.size(), largestYamlFile));
    const Result<void> loaded = parseYamlFile(std::move(bytes), path).and_then(read);
    return loaded ? loaded
                  : failureIn(path, "nothing was written, as this file would not load again: " +
                                        loaded.error().message);
}

bool hasYamlExtension(const Path& path)
{
    const std::string extension = lowerCased(textOf(path.extension()));
    return extension == ".yaml" || extension == ".yml";
}

std::vector<Path> yamlFilesIn(const Path& folder)
{
    std::vector<Path> files;
    std::error_code missing;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, missing), end; entry != end;
         entry.increment(missing)) {
        if (hasYamlExtension(entry->path()) && !textOf(entry->path().filename()).starts_with('.'))
            files.push_back(folder / entry->path().filename());
    }
    std::ranges::sort(files);
    return files;
}

} // namespace waywright
