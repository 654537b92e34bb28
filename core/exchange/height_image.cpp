#include "core/exchange/height_image.h"

#include "core/base/bytes.h"
#include "core/base/text.h"
#include "core/storage/files/file_start.h"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <cmath>

namespace waywright {
namespace {

constexpr std::size_t widestImage = ImportSettings::widestHeightmap;
constexpr std::size_t largestPngFile = 512 << 20;
constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";

Result<void> checkImageSize(const Path& path, std::size_t width, std::size_t depth)
{
    if (width > widestImage || depth > widestImage)
        return failureIn(path, fmt::format("the heightmap is {} by {} pixels; the limit is {} a side", width,
                                           depth, widestImage));
    return {};
}

std::size_t pngNumberAt(std::string_view bytes, std::size_t offset)
{
    return png_get_uint_32(reinterpret_cast<png_const_bytep>(&bytes[offset]));
}

Result<void> checkPngHeader(const Path& path)
{
    constexpr std::size_t length = 24;
    const std::string start = readFileStart(path, length);
    if (!pngSignature.starts_with(start.substr(0, pngSignature.size())))
        return failureIn(path, "this is not a PNG image, whatever its name says");
    if (start.size() == length && start.substr(12, 4) == "IHDR")
        return checkImageSize(path, pngNumberAt(start, 16), pngNumberAt(start, 20));
    return {};
}

/// Before any memory is spent on decoding.
Result<void> checkPngEnd(const Path& path, std::string_view bytes)
{
    constexpr std::size_t chunkFrame = 12;
    for (std::size_t at = pngSignature.size(); at + chunkFrame <= bytes.size();
         at += chunkFrame + pngNumberAt(bytes, at)) {
        if (bytes.substr(at + 4, 4) == "IEND")
            return {};
    }
    return failureIn(path, "the file is cut short: the PNG image has no end");
}

/// libpng reports a fault by a long jump, so all that needs destroying lives here, and not in `decodeInto`.
class PngDecoder {
public:
    PngDecoder(std::string_view bytes, const HeightRowCheck& check) : m_rest(bytes), m_check(check) {}
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&m_png, &m_info, nullptr); }

    [[nodiscard]] const std::string& fault() const { return m_fault; }

    bool decodeInto(HeightImage& image)
    {
        if (m_info == nullptr)
            return false;
        if (setjmp(png_jmpbuf(m_png)) != 0)
            return false;
        return readRows(image);
    }

private:
    bool readRows(HeightImage& image)
    {
        png_set_read_fn(m_png, this, supply);
        png_read_info(m_png, m_info);
        png_set_expand_16(m_png);
        png_set_strip_alpha(m_png);
        const int passes = png_set_interlace_handling(m_png);
        png_read_update_info(m_png, m_info);
        if (png_get_image_width(m_png, m_info) > widestImage ||
            png_get_image_height(m_png, m_info) > widestImage)
            png_error(m_png, "its header is out of place");
        image.width = static_cast<int>(png_get_image_width(m_png, m_info));
        image.depth = static_cast<int>(png_get_image_height(m_png, m_info));
        // Only an interlaced image needs its earlier rows again.
        const std::size_t stride = passes > 1 ? png_get_rowbytes(m_png, m_info) : 0;
        m_rows.resize(stride * (image.depth - 1) + png_get_rowbytes(m_png, m_info));
        for (int pass = 1; pass <= passes; ++pass) {
            for (int z = 0; z < image.depth; ++z) {
                png_read_row(m_png, &m_rows[z * stride], nullptr);
                if (pass == passes && !addRow(&m_rows[z * stride], image))
                    return false;
            }
        }
        return true;
    }

    bool addRow(png_const_bytep row, HeightImage& image)
    {
        const int channels = png_get_channels(m_png, m_info);
        for (int x = 0; x < image.width; ++x) {
            int sum = 0;
            for (int channel = 0; channel < channels; ++channel, row += 2)
                sum += row[0] << 8 | row[1];
            image.samples.push_back(static_cast<std::uint16_t>(sum / channels));
        }
        const auto excess = m_check(std::span(image.samples).last(image.width));
        if (excess)
            m_fault = *excess;
        return !excess;
    }

    static void supply(png_structp png, png_bytep into, std::size_t count)
    {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->m_rest;
        if (count > rest.size())
            png_error(png, "it is cut short");
        std::copy_n(rest.begin(), count, into);
        rest.remove_prefix(count);
    }

    static void giveUp(png_structp png, png_const_charp message)
    {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->m_fault =
            std::string("the PNG image is damaged: ") + message;
        png_longjmp(png, 1);
    }

    std::string_view m_rest;
    const HeightRowCheck& m_check;
    std::string m_fault = "there is too little memory to read the PNG image";
    std::vector<png_byte> m_rows;
    png_structp m_png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, this, giveUp, [](png_structp, png_const_charp) {});
    png_infop m_info = png_create_info_struct(m_png);
};

} // namespace

Result<HeightImage> readPngHeights(const Path& path, const HeightRowCheck& check)
{
    if (const auto checked = checkPngHeader(path); !checked)
        return failure(checked.error());
    const auto bytes = readFile(path, largestPngFile);
    if (!bytes)
        return failure(bytes.error());
    if (const auto checked = checkPngEnd(path, *bytes); !checked)
        return failure(checked.error());
    HeightImage image;
    if (PngDecoder decoder(*bytes, check); !decoder.decodeInto(image))
        return failureIn(path, decoder.fault());
    return image;
}

Result<HeightImage> readRawHeights(const Path& path, int width, ByteOrder order)
{
    const auto bytes = readFile(path, 2 * widestImage * widestImage);
    if (!bytes)
        return failure(bytes.error());
    if (bytes->starts_with(pngSignature))
        return failureIn(path, "this is a PNG image, not RAW; rename it to end in .png");
    const std::size_t count = bytes->size() / 2;
    const std::size_t across = width > 0 ? width : std::lround(std::sqrt(count));
    const std::size_t rows = width > 0 ? count / across : across;
    if (count == 0 || 2 * across * rows != bytes->size())
        return failureIn(path,
                         fmt::format("the file is cut short, or is not 16-bit RAW: {} cannot make {}",
                                     counted(bytes->size(), "byte"),
                                     width > 0 ? fmt::format("whole rows of {} samples", width)
                                               : "a square; if the heightmap is not square, give its width"));
    if (const auto fits = checkImageSize(path, across, rows); !fits)
        return failure(fits.error());
    HeightImage image{static_cast<int>(across), static_cast<int>(rows)};
    image.samples.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        image.samples.push_back(
            std::rotl(wordAt<std::uint16_t>(*bytes, 2 * i), order == ByteOrder::Big ? 8 : 0));
    return image;
}

bool looksByteSwapped(const HeightImage& image)
{
    // As a share of the range in use, or heights of 8 bits in the high byte would look swapped.
    const auto roughness = [&](int turn) {
        double steps = 0;
        int lowest = UINT16_MAX;
        int highest = 0;
        for (int z = 1; z < image.depth; z += 1 + image.depth / 256) {
            for (int x = 1; x < image.width; ++x) {
                const int here = std::rotl(image.at(x, z), turn);
                steps += std::abs(here - std::rotl(image.at(x - 1, z), turn)) +
                         std::abs(here - std::rotl(image.at(x, z - 1), turn));
                lowest = std::min(lowest, here);
                highest = std::max(highest, here);
            }
        }
        return steps / std::max(highest - lowest, 1);
    };
    constexpr std::size_t fewestToJudge = 256;
    if (image.samples.size() < fewestToJudge)
        return false;
    const auto [lowest, highest] = std::ranges::minmax(image.samples);
    return (lowest < highest && highest <= UINT8_MAX) || roughness(0) > 3 * roughness(8);
}

} // namespace waywright
