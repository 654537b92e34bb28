#include "core/formats/yaml_file.h"

#include "core/base/text.h"
#include "core/formats/yaml/yaml_parser.h"

#include <algorithm>

namespace waywright {

Result<YamlFile> readYamlFile(const Path& path)
{
    return readYamlFileFrom(path, path);
}

Result<YamlFile> readYamlFileFrom(const Path& place, const Path& path)
{
    auto bytes = readFile(place, largestYamlFile);
    if (!bytes)
        return failure(bytes.error());
    auto decoded = decodeText(*bytes, textOf(path));
    if (!decoded)
        return failure(decoded.error());
    auto root = parseYaml(decoded->text, textOf(path));
    if (!root)
        return failure(root.error());
    return YamlFile{textOf(path), textOf(path.stem()), std::move(*bytes), std::move(*decoded),
                    std::move(*root)};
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
