#include "core/exchange/tiled/tile_data.h"

#include "core/base/bytes.h"
#include "core/base/text.h"
#include "core/exchange/encoding/base64.h"
#include "core/storage/files/zstd_blocks.h"

#include <fmt/core.h>
#include <zlib.h>

#include <charconv>

namespace waywright {

namespace {

constexpr std::string_view tileDataSpaces = " \t\n\r";

[[noreturn]] void failInTileData(const TiledNode& holder, std::size_t offset, std::string message)
{
    SourceLocation place = holder.place();
    place.line += static_cast<int>(std::ranges::count(holder.text("data").substr(0, offset), '\n'));
    throw Error{place, std::move(message)};
}

class TileCounter {
public:
    TileCounter(const TiledNode& holder, std::size_t count, const TileVisit& visit)
        : m_holder(holder), m_count(count), m_visit(visit)
    {
    }

    void add(std::uint32_t globalId)
    {
        if (m_cell == m_count)
            failWith("more");
        if (globalId != 0)
            m_visit(m_cell, globalId);
        ++m_cell;
    }

    /// A block may end inside an id.
    void addBytes(std::string_view block)
    {
        m_bytes += block;
        const std::size_t whole = m_bytes.size() / 4 * 4;
        for (std::size_t at = 0; at < whole; at += 4)
            add(wordAt(m_bytes, at));
        m_bytes.erase(0, whole);
    }

    void finish() const
    {
        if (m_cell < m_count)
            failWith(std::to_string(m_cell));
    }

private:
    [[noreturn]] void failWith(const std::string& found) const
    {
        m_holder.fail(fmt::format("the width and height of this {} call for {}, but its data has {}",
                                  m_holder.name, counted(m_count, "tile"), found));
    }

    const TiledNode& m_holder;
    std::size_t m_count;
    const TileVisit& m_visit;
    std::size_t m_cell = 0;
    std::string m_bytes;
};

void readCsvTiles(const TiledNode& holder, TileCounter& tiles)
{
    const std::string_view text = holder.text("data");
    for (std::size_t at = text.find_first_not_of(tileDataSpaces); at != std::string_view::npos;) {
        const std::size_t comma = std::min(text.find(',', at), text.size());
        std::string_view item = text.substr(at, comma - at);
        item = item.substr(0, item.find_last_not_of(tileDataSpaces) + 1);
        std::uint32_t globalId = 0;
        const auto [end, error] = std::from_chars(item.data(), item.data() + item.size(), globalId);
        if (error != std::errc() || end != item.data() + item.size())
            failInTileData(
                holder, at,
                fmt::format("a tile is a whole number from 0 to 4294967295, and then a comma; not '{:.20}'",
                            item.substr(0, item.find('\n'))));
        tiles.add(globalId);
        at = text.find_first_not_of(tileDataSpaces, comma + 1);
    }
}

/// It takes zlib's header and gzip's, and gives the damage that it met, if any.
std::optional<std::string> inflateTiles(std::string& packed, TileCounter& tiles)
{
    constexpr int eitherHeader = 32;
    std::string block(1 << 16, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    int status = inflateInit2(&stream, MAX_WBITS + eitherHeader);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    while (status == Z_OK) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = static_cast<uInt>(block.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_OK || status == Z_STREAM_END)
            tiles.addBytes({block.data(), block.size() - stream.avail_out});
    }
    if (status == Z_STREAM_END)
        return std::nullopt;
    return stream.msg != nullptr ? stream.msg : "it is cut short";
}

void readBase64Tiles(const TiledNode& holder, std::string_view compression, TileCounter& tiles)
{
    auto decoded = bytesOfBase64(holder.text("data"));
    if (!decoded)
        failInTileData(holder, decoded.error(), "the layer's data has a character that is not base64");
    std::string& bytes = *decoded;
    std::optional<std::string> damage;
    if (compression == "zlib" || compression == "gzip")
        damage = inflateTiles(bytes, tiles);
    else if (compression == "zstd")
        damage = unpackZstdBlocks(bytes, [&](std::string_view block) {
            tiles.addBytes(block);
            return true;
        });
    else if (compression.empty())
        tiles.addBytes(bytes);
    else
        holder.fail(fmt::format("unknown compression '{:.20}'; expected zlib, gzip or zstd", compression));
    if (damage)
        holder.fail(fmt::format("the layer's compressed data is damaged ({})", *damage));
}

} // namespace

void forEachTileIn(const TiledNode& layer, const TiledNode& holder, std::size_t count, const TileVisit& visit)
{
    const std::string_view encoding = layer.text("encoding");
    TileCounter tiles(holder, count, visit);
    if (encoding == "base64")
        readBase64Tiles(holder, layer.text("compression"), tiles);
    else if (encoding.empty() || encoding == "csv")
        readCsvTiles(holder, tiles);
    else
        layer.fail(fmt::format("unknown encoding '{:.20}'; expected csv or base64", encoding));
    tiles.finish();
}

} // namespace waywright
