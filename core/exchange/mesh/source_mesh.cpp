#include "core/exchange/mesh/source_mesh.h"

#include "core/storage/files/text_file.h"

#include <fmt/core.h>

namespace waywright {

void SourceMesh::transform(const glm::dmat4& by)
{
    for (Copy& copy : copies)
        copy.place = by * copy.place;
}

std::shared_ptr<const Bitmap> SourceMesh::textureFrom(const Result<std::string>& bytes,
                                                      const std::string& name, const Path& owner)
{
    auto bitmap = bytes ? decodeBitmap(*bytes) : failure({}, "is missing or cannot be read");
    if (!bitmap) {
        warnings.push_back(
            {{textOf(owner)},
             fmt::format("the texture {} {}; the level does without it", name, bitmap.error().message)});
        return nullptr;
    }
    while (std::max(bitmap->size.x, bitmap->size.y) > widestTexture)
        bitmap = bitmap->halved();
    return std::make_shared<Bitmap>(std::move(*bitmap));
}

std::string tooManyTriangles()
{
    return fmt::format("the mesh has more than {} triangles, the limit", SourceMesh::mostTriangles);
}

Result<std::string> readMeshText(const Path& path)
{
    auto bytes = readFile(path, SourceMesh::largestFile);
    if (!bytes)
        return bytes;
    std::string& text = *bytes;
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        return decodeText(text, textOf(path)).map([](DecodedText decoded) {
            return std::move(decoded.text);
        });
    if (text.starts_with("\xef\xbb\xbf"))
        text.erase(0, 3);
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        if (text[at + 1] != '\n')
            text[at] = '\n';
    }
    return bytes;
}

} // namespace waywright
