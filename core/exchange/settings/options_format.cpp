#include "core/exchange/settings/options_format.h"

#include "core/storage/yaml/field.h"

namespace waywright {

namespace {

struct NumberOption {
    const char* key;
    double ImportSettings::*value;
    double lowest;
    double highest;
};

constexpr std::array numberOptions{
    NumberOption{"mesh_scale", &ImportSettings::meshScale, ImportSettings::smallestScale,
                 ImportSettings::largestScale},
    NumberOption{"height_scale", &ImportSettings::heightScale, 1, ImportSettings::tallestColumn},
    NumberOption{"sea_level", &ImportSettings::seaLevel, 0, ImportSettings::tallestColumn},
    NumberOption{"rock_slope", &ImportSettings::rockSlope, 0, 90}};

ImportSettings settingsIn(const Field& map)
{
    map.allowKeys({"mesh_scale", "height_scale", "sea_level", "rock_slope", "voxel_size", "offset",
                   "snow_level", "raw_width", "byte_order", "from_above", "solid_layers", "layers"});
    ImportSettings settings;
    for (const auto& [key, value, lowest, highest] : numberOptions)
        settings.*value = map[key].number(settings.*value, lowest, highest);
    if (map.has("voxel_size"))
        settings.voxelSize = map["voxel_size"].number(1, VoxelScale::finest, VoxelScale::coarsest);
    if (map.has("offset"))
        settings.offset = map["offset"].point();
    if (map.has("snow_level"))
        settings.snowLevel = map["snow_level"].number(0, 0, ImportSettings::tallestColumn);
    settings.rawWidth = map["raw_width"].integer(0, 0, ImportSettings::widestHeightmap);
    if (map.has("byte_order"))
        settings.byteOrder = static_cast<ByteOrder>(map["byte_order"].choice(byteOrderNames));
    settings.isTopDown = map["from_above"].boolean();
    if (map.has("solid_layers"))
        settings.solidLayers.emplace();
    for (const Field& name : map["solid_layers"].items())
        settings.solidLayers->push_back(name.text());
    for (const Field& entry : map["layers"].entries())
        settings.layerRoles.emplace_back(entry.key(),
                                         static_cast<SideShape::Kind>(entry.choice(SideShape::kindNames)));
    settings.isRemembered = true;
    return settings;
}

} // namespace

Data writeImportOptions(const ImportSettings& settings)
{
    Data map = Data::map();
    for (const NumberOption& option : numberOptions) {
        if (settings.*option.value != ImportSettings().*option.value)
            map.add(option.key, Data::ofNumber(settings.*option.value));
    }
    if (settings.voxelSize)
        map.add("voxel_size", Data::ofNumber(*settings.voxelSize));
    if (settings.offset != glm::dvec3(0))
        map.add("offset", dataOfPoint(settings.offset));
    if (settings.snowLevel)
        map.add("snow_level", Data::ofNumber(*settings.snowLevel));
    if (settings.rawWidth > 0)
        map.add("raw_width", Data::ofNumber(settings.rawWidth));
    if (settings.byteOrder)
        map.add("byte_order",
                Data::ofText(std::string(byteOrderNames[static_cast<std::size_t>(*settings.byteOrder)])));
    if (settings.isTopDown)
        map.add("from_above", Data::ofBoolean(true));
    if (settings.solidLayers) {
        Data& names = map.add("solid_layers", Data::flowList()).children.back();
        for (const std::string& name : *settings.solidLayers)
            names.append(Data::ofText(name));
    }
    Data layers = Data::map();
    for (const auto& [name, role] : settings.layerRoles) {
        std::erase_if(layers.children, [&own = name](const Data& earlier) { return earlier.key == own; });
        layers.add(name, Data::ofText(std::string(SideShape::kindNames[static_cast<std::size_t>(role)])));
    }
    map.addUnlessEmpty("layers", std::move(layers));
    return map.children.empty() ? Data() : map;
}

Result<ImportSettings> readImportOptions(const LevelSource& source)
{
    try {
        return settingsIn(Field(source.options, source.origin.file));
    } catch (const Error& error) {
        return failure(error);
    }
}

} // namespace waywright
