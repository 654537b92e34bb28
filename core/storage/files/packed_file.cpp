#include "core/storage/files/packed_file.h"

#include "core/storage/files/zstd_blocks.h"

#include <fmt/core.h>
#include <zstd.h>

#include <memory>

namespace waywright {

namespace {

constexpr char packedVersion = 1;

} // namespace

std::string PackedFormat::pack(std::string_view content) const
{
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(content.size()), '\0');
    frame.resize(ZSTD_compress2(context.get(), frame.data(), frame.size(), content.data(), content.size()));
    return std::string(magic) + packedVersion + frame;
}

Result<std::string> PackedFormat::unpack(std::string_view bytes, const std::string& file) const
{
    if (!bytes.starts_with(magic) || bytes.size() == magic.size())
        return failure({file}, fmt::format("this is not a Waywright {}", noun));
    if (const auto version = static_cast<unsigned char>(bytes[magic.size()]); version != packedVersion)
        return failure(
            {file}, fmt::format("this {} is in format {}, which this Waywright cannot read", noun, version));
    bytes.remove_prefix(magic.size() + 1);

    std::uint64_t room = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (room == ZSTD_CONTENTSIZE_ERROR)
        return damaged(file, "its header is malformed");
    if (room == ZSTD_CONTENTSIZE_UNKNOWN) {
        room = 0;
        const auto addUp = [&](std::string_view block) { return (room += block.size()) <= largestContent; };
        if (const auto damage = unpackZstdBlocks(bytes, addUp))
            return damaged(file, *damage);
        if (room > largestContent)
            return damaged(file, fmt::format("it holds more than {} bytes, the limit", largestContent));
    }
    if (room > largestContent)
        return damaged(file,
                       fmt::format("it claims to hold {} bytes, and the limit is {}", room, largestContent));
    std::string content(room, '\0');
    const std::size_t size = ZSTD_decompress(content.data(), content.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0)
        return damaged(file, ZSTD_getErrorName(size));
    content.resize(size);
    return content;
}

tl::unexpected<Error> PackedFormat::damaged(const std::string& file, std::string_view how) const
{
    return failure({file}, fmt::format("this {} is damaged ({})", noun, how));
}

} // namespace waywright
