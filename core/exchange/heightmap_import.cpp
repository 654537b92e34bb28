#include "core/exchange/heightmap_import.h"

#include "core/exchange/height_image.h"

#include <fmt/core.h>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace waywright {
namespace {

// Memory grows with the surface and with the number of chunks, not with the volume.
constexpr std::int64_t mostHeightmapFaces = 1 << 28;
constexpr std::int64_t mostHeightmapChunks = 1 << 18;

int columnHeightOf(std::uint16_t sample, double voxelsPerStep)
{
    return std::max(1, static_cast<int>(std::lround(sample * voxelsPerStep)));
}

/// Says why the terrain is too large to build, at the first row that shows it.
class TerrainTally {
public:
    explicit TerrainTally(const ImportSettings& settings)
        : m_voxelsPerStep(settings.heightScale / HeightImage::white),
          m_seaLevel(static_cast<int>(std::lround(settings.seaLevel)))
    {
    }

    std::optional<std::string> operator()(std::span<const std::uint16_t> row)
    {
        m_heights.resize(row.size());
        for (std::size_t x = 0; x < row.size(); ++x) {
            const int height = columnHeightOf(row[x], m_voxelsPerStep);
            m_faces += 1 + (x > 0 ? std::abs(height - m_heights[x - 1]) : 0) +
                       (m_rows > 0 ? std::abs(height - m_heights[x]) : 0);
            m_heights[x] = height;
            if (x % Chunk::side == 0 && m_rows % Chunk::side == 0)
                m_chunks += 1 + std::max(height, m_seaLevel) / Chunk::side;
        }
        ++m_rows;
        if (m_faces <= mostHeightmapFaces && m_chunks <= mostHeightmapChunks)
            return std::nullopt;
        const bool isRough = m_faces > mostHeightmapFaces;
        return fmt::format("the terrain would have more than {} {}, the limit; lower the height scale",
                           isRough ? mostHeightmapFaces : mostHeightmapChunks,
                           isRough ? "voxel faces" : "chunks");
    }

private:
    double m_voxelsPerStep;
    int m_seaLevel;
    std::vector<int> m_heights; ///< Of the row before, until this one replaces them.
    int m_rows = 0;
    std::int64_t m_faces = 0;
    std::int64_t m_chunks = 0;
};

class ColumnRaiser {
public:
    enum Cover : MaterialId { Rock = 1, Grass, Sand, Snow, Sea };

    ColumnRaiser(const HeightImage& image, const ImportSettings& settings)
        : m_image(image), m_voxelsPerStep(settings.heightScale / HeightImage::white),
          m_seaLevel(static_cast<int>(std::lround(settings.seaLevel))), m_snowLine(settings.snowLine()),
          m_steepest(std::tan(glm::radians(settings.rockSlope)))
    {
    }

    void raiseTile(int x, int z)
    {
        raiseBlock(x, z, Chunk::side, 0);
        if (m_seaLevel > 1)
            m_edit.fill(blockOf(x, z, Chunk::side, 0, m_seaLevel), Sea, onlyAir);
    }

    [[nodiscard]] VoxelMap finish() { return std::move(m_edit).finish(); }

private:
    [[nodiscard]] int heightAt(int x, int z) const
    {
        return columnHeightOf(m_image.at(x, z), m_voxelsPerStep);
    }

    /// The slope comes from the samples, since whole voxels would make a gentle hill a row of cliffs.
    [[nodiscard]] Cover coverAt(int x, int z) const
    {
        const int west = std::max(x - 1, 0);
        const int east = std::min(x + 1, m_image.width - 1);
        const int north = std::max(z - 1, 0);
        const int south = std::min(z + 1, m_image.depth - 1);
        const double alongX =
            m_voxelsPerStep * (m_image.at(east, z) - m_image.at(west, z)) / std::max(east - west, 1);
        const double alongZ =
            m_voxelsPerStep * (m_image.at(x, south) - m_image.at(x, north)) / std::max(south - north, 1);
        if (alongX * alongX + alongZ * alongZ > m_steepest * m_steepest)
            return Rock;
        const int height = heightAt(x, z);
        if (m_seaLevel > 0 && height <= m_seaLevel + 1)
            return Sand;
        return height > m_snowLine ? Snow : Grass;
    }

    [[nodiscard]] CellBox blockOf(int x, int z, int side, int bottom, int top) const
    {
        return {{x, bottom, z}, {std::min(x + side, m_image.width), top, std::min(z + side, m_image.depth)}};
    }

    /// Fills the cubes of this size that lie wholly underground, and leaves the rest to smaller ones. The
    /// block is already rock up to `bottom`.
    void raiseBlock(int x, int z, int side, int bottom)
    {
        const CellBox area = blockOf(x, z, side, 0, 1);
        if (area.empty())
            return;
        int lowest = heightAt(x, z);
        const Cover cover = coverAt(x, z);
        bool isUniform = true;
        area.forEachCell([&](const glm::ivec3& cell) {
            const int height = heightAt(cell.x, cell.z);
            isUniform = isUniform && height == lowest && (side == 1 || coverAt(cell.x, cell.z) == cover);
            lowest = std::min(lowest, height);
        });
        const int top = isUniform ? lowest - 1 : (lowest - 1) / side * side;
        m_edit.fill(blockOf(x, z, side, bottom, top), Rock);
        if (isUniform) {
            m_edit.fill(blockOf(x, z, side, top, lowest), cover);
            return;
        }
        const int half = side / 2;
        for (int quarter = 0; quarter < 4; ++quarter)
            raiseBlock(x + quarter % 2 * half, z + quarter / 2 * half, half, top);
    }

    const HeightImage& m_image;
    double m_voxelsPerStep;
    int m_seaLevel;
    double m_snowLine;
    double m_steepest;
    VoxelEdit m_edit;
};

Result<Level> levelOfHeights(const Result<HeightImage>& image, const ImportSettings& settings,
                             Progress* progress)
{
    if (!image)
        return failure(image.error());
    ColumnRaiser raiser(*image, settings);
    for (int z = 0; z < image->depth; z += Chunk::side) {
        for (int x = 0; x < image->width; x += Chunk::side) {
            if (!proceed(progress, z, image->depth))
                return failure({}, "cancelled");
            raiser.raiseTile(x, z);
        }
    }
    return Level{.materials = {{"rock", ColumnRaiser::Rock, 0x8a8780},
                               {"grass", ColumnRaiser::Grass, 0x6f9e52},
                               {"sand", ColumnRaiser::Sand, 0xd2c08a},
                               {"snow", ColumnRaiser::Snow, 0xeef2f5},
                               {"water", ColumnRaiser::Sea, 0x3f86b8, false}},
                 .voxels = raiser.finish()};
}

} // namespace

Result<Level> importPngHeightmap(const Path& path, const ImportSettings& settings, Progress* progress,
                                 ImportNotes& /*notes*/)
{
    return levelOfHeights(readPngHeights(path, TerrainTally(settings)), settings, progress);
}

Result<Level> importRawHeightmap(const Path& path, const ImportSettings& settings, Progress* progress,
                                 ImportNotes& notes)
{
    const auto image =
        readRawHeights(path, settings.rawWidth, settings.byteOrder.value_or(ByteOrder::Little));
    if (!image)
        return failure(image.error());
    if (looksByteSwapped(*image)) {
        const bool isBig = settings.byteOrder == ByteOrder::Big;
        const Error fault{
            {textOf(path)},
            fmt::format("these heights are noise or flat as {}-endian numbers, and ground as {}-endian ones; "
                        "give the byte order, as with --byte-order {}",
                        isBig ? "big" : "little", isBig ? "little" : "big", isBig ? "little" : "big")};
        if (!settings.byteOrder)
            return failure(fault);
        notes.warnings.push_back(fault);
    }
    TerrainTally tally(settings);
    for (std::size_t first = 0; first < image->samples.size(); first += image->width) {
        if (const auto excess = tally(std::span(image->samples).subspan(first, image->width)))
            return failureIn(path, *excess);
    }
    return levelOfHeights(image, settings, progress);
}

} // namespace waywright
