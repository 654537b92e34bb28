#include "core/formats/exchange/tiled/tile_data.h"

#include "core/base/text.h"
#include "core/formats/little_endian.h"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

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

std::vector<std::uint32_t> idsOfCsv(const TiledNode& holder)
{
    const std::string_view text = holder.text("data");
    std::vector<std::uint32_t> ids;
    for (std::size_t at = text.find_first_not_of(tileDataSpaces); at != std::string_view::npos;) {
        const std::size_t comma = std::min(text.find(',', at), text.size());
        std::string_view item = text.substr(at, comma - at);
        item = item.substr(0, item.find_last_not_of(tileDataSpaces) + 1);
        const auto [end, error] = std::from_chars(item.data(), item.data() + item.size(), ids.emplace_back());
        if (error != std::errc() || end != item.data() + item.size())
            failInTileData(
                holder, at,
                fmt::format("a tile is a whole number from 0 to 4294967295, and then a comma; not '{:.20}'",
                            item.substr(0, item.find('\n'))));
        at = text.find_first_not_of(tileDataSpaces, comma + 1);
    }
    return ids;
}

std::string bytesOfBase64(const TiledNode& holder)
{
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const std::string_view text = holder.text("data");
    std::string bytes;
    std::size_t bits = 0;
    int bitCount = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::size_t digit = digits.find(text[i]);
        if (digit == std::string_view::npos) {
            if (text[i] != '=' && tileDataSpaces.find(text[i]) == std::string_view::npos)
                failInTileData(holder, i, "the layer's data has a character that is not base64");
            continue;
        }
        bits = bits << 6 | digit;
        bitCount += 6;
        if (bitCount >= 8) {
            bitCount -= 8;
            bytes += static_cast<char>(bits >> bitCount);
        }
    }
    return bytes;
}

/// At most `room` bytes, and then it stops. It takes zlib's header and gzip's.
std::string inflated(const TiledNode& holder, std::string packed, std::size_t room)
{
    constexpr int eitherHeader = 32;
    std::string bytes(room, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(room);
    const bool isWhole =
        inflateInit2(&stream, MAX_WBITS + eitherHeader) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut short";
    inflateEnd(&stream);
    if (!isWhole && stream.avail_out > 0)
        holder.fail(fmt::format("the layer's compressed data is damaged ({})", cause));
    bytes.resize(room - stream.avail_out);
    return bytes;
}

std::string unpackedZstd(const TiledNode& holder, const std::string& packed, std::size_t room)
{
    std::string bytes(room, '\0');
    const std::size_t size = ZSTD_decompress(bytes.data(), room, packed.data(), packed.size());
    if (ZSTD_isError(size) == 0)
        bytes.resize(size);
    else if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall)
        holder.fail(fmt::format("the layer's compressed data is damaged ({})", ZSTD_getErrorName(size)));
    return bytes;
}

std::vector<std::uint32_t> idsOfBase64(const TiledNode& holder, std::string_view compression,
                                       std::size_t count)
{
    // One more than is wanted shows that there are too many.
    const std::size_t room = 4 * (count + 1);
    std::string bytes = bytesOfBase64(holder);
    if (compression == "zlib" || compression == "gzip")
        bytes = inflated(holder, std::move(bytes), room);
    else if (compression == "zstd")
        bytes = unpackedZstd(holder, bytes, room);
    else if (!compression.empty())
        holder.fail(fmt::format("unknown compression '{:.20}'; expected zlib, gzip or zstd", compression));
    std::vector<std::uint32_t> ids(bytes.size() / 4);
    for (std::size_t i = 0; i < ids.size(); ++i)
        ids[i] = wordAt(bytes, 4 * i);
    return ids;
}

} // namespace

std::vector<std::uint32_t> decodeTileData(const TiledNode& layer, const TiledNode& holder, std::size_t count)
{
    const std::string_view encoding = layer.text("encoding");
    if (!encoding.empty() && encoding != "csv" && encoding != "base64")
        layer.fail(fmt::format("unknown encoding '{:.20}'; expected csv or base64", encoding));
    std::vector<std::uint32_t> ids =
        encoding == "base64" ? idsOfBase64(holder, layer.text("compression"), count) : idsOfCsv(holder);
    if (ids.size() != count)
        holder.fail(fmt::format("the width and height of this {} call for {}, but its data has {}",
                                holder.name, counted(count, "tile"),
                                ids.size() > count ? "more" : std::to_string(ids.size())));
    return ids;
}

} // namespace waywright
