#include "core/storage/files/zstd_blocks.h"

#include <zstd.h>

#include <memory>

namespace waywright {

std::optional<std::string> unpackZstdBlocks(std::string_view packed,
                                            const std::function<bool(std::string_view)>& take)
{
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    std::string block(ZSTD_DStreamOutSize(), '\0');
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    for (;;) {
        ZSTD_outBuffer output{block.data(), block.size(), 0};
        const std::size_t awaited = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(awaited) != 0)
            return ZSTD_getErrorName(awaited);
        if (!take({block.data(), output.pos}) || (awaited == 0 && input.pos == input.size))
            return std::nullopt;
        if (input.pos == input.size && output.pos < output.size)
            return "it is cut short";
    }
}

} // namespace waywright
