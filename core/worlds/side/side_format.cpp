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
        level.ground.changeable()->changeImages(
            [&](const std::string& name, std::shared_ptr<const std::string>& image) {
                const auto [known, isNew] = images.try_emplace(name);
                if (isNew) {
                    if (auto bytes = folder.read(name, Plan::largestImage))
                        known->second = std::make_shared<std::string>(std::move(*bytes));
                }
                image = known->second;
            });
        return level;
    }

    /// An image that could not be read is left out.
    void exportImages(Level& level, GroundFiles& files) const override
    {
        std::map<std::string, std::string> exported;
        for (SideShape& shape : shapesToEdit(level)) {
            if (!shape.image.bytes)
                shape.image = {};
            if (!std::ranges::all_of(shape.tileLayer.tiles,
                                     [](const TileLayer::Tile& tile) { return tile.image.bytes != nullptr; }))
                shape.tileLayer = {};
        }
        level.ground.changeable()->changeImages(
            [&](std::string& name, const std::shared_ptr<const std::string>& bytes) {
                std::string& file = exported[name];
                if (file.empty())
                    file = shapeImageFileFor(name, *bytes);
                name = file;
                files[file] = [bytes] { return *bytes; };
            });
    }

    [[nodiscard]] std::vector<std::string> exportedFilesOf(const LevelFile& file) const override
    {
        std::vector<std::string> names;
        file.level.ground->forEachImage([&](const std::string& name, const auto& /*bytes*/) {
            if (name.starts_with(shapeImageFolder))
                names.push_back(name);
        });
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
