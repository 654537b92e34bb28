#include "core/worlds/side/side_format.h"

#include "core/worlds/side/shape_format.h"
#include "core/worlds/side/side_ground.h"

namespace waywright {

namespace {

class SideViewFormat final : public LevelFormat {
public:
    [[nodiscard]] std::vector<std::string> ownKeys() const override { return {"shapes"}; }

    void read(const Field& root, LevelFile& file) const override
    {
        file.level.ground = sideGround(readShapes(root["shapes"]));
    }

    void writeGround(const LevelFile& file, Data& into) const override
    {
        into.add("shapes", writeShapes(shapesIn(file.level)));
    }

    /// A level is whole without its images, so a missing one is left to the checks.
    Result<Level> load(const LevelFile& file, const SourceFolder& folder, Progress* /*progress*/,
                       std::vector<LostPiece>* /*lost*/) const override
    {
        Level level = file.level;
        std::map<std::string, std::shared_ptr<const std::string>> images;
        for (SideShape& shape : shapesToEdit(level)) {
            const auto [known, isNew] = images.try_emplace(shape.image.file);
            if (isNew && !shape.image.file.empty()) {
                if (auto bytes = folder.read(shape.image.file, Plan::largestImage))
                    known->second = std::make_shared<std::string>(std::move(*bytes));
            }
            shape.image.bytes = known->second;
        }
        return level;
    }

    /// An image that could not be read is left out.
    void exportImages(Level& level, GroundFiles& files) const override
    {
        std::map<std::string, std::string> exported;
        for (SideShape& shape : shapesToEdit(level)) {
            if (!shape.image.bytes || shape.image.file.empty()) {
                shape.image = {};
                continue;
            }
            std::string& file = exported[shape.image.file];
            if (file.empty())
                file = shapeImageFileFor(shape.image.file, *shape.image.bytes);
            shape.image.file = file;
            files[file] = [bytes = shape.image.bytes] { return *bytes; };
        }
    }

    [[nodiscard]] std::vector<std::string> exportedFilesOf(const LevelFile& file) const override
    {
        std::vector<std::string> names;
        for (const SideShape& shape : shapesIn(file.level)) {
            if (shape.image.file.starts_with(shapeImageFolder))
                names.push_back(shape.image.file);
        }
        return names;
    }
};

} // namespace

const LevelFormat& sideViewFormat()
{
    static const SideViewFormat format;
    return format;
}

} // namespace waywright
