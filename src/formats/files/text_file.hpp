// Reads text as people save it: UTF-8 or UTF-16 with or without a byte-order mark, Windows-1252, any line ending.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/diagnostics.hpp"
#include "base/units.hpp"

namespace fabricbom::core {

/// For a name or an argument. UTF-8 is returned as it is, and Windows-1252 is converted.
std::string valid_utf8(std::string_view bytes);

/// Valid UTF-8 with "\n" line ends and no byte-order mark, invisible marks or special spaces.
std::string decode_text(std::string_view bytes);
/// False for plain ASCII, which is its own decoding.
bool needs_decoding(std::string_view bytes);
/// UTF-8 text with plain spaces, and with plain digits, letters and signs for the wide ones that East Asian keyboards
/// type.
std::string narrowed(std::string_view text);

/// As a workbook is.
bool is_zip(std::string_view bytes);

/// The file as a whole, for an error.
Place place_of(const std::filesystem::path& path);
std::string read_file(const std::filesystem::path& path, Count most_bytes);

/// Whether this is a place in an upload.
bool is_uploaded(const Place& place);
/// The file or unpacked folder that an upload names at this place. It rejects any name but that of an attachment.
std::filesystem::path attached_path(const Place& place, const std::string& name);

/// What is in a file, and what to call it. Nothing is read from `path`.
struct FileBytes {
  std::filesystem::path path;
  std::string bytes;
};

/// It rejects a file that is not text.
Source decoded_source(FileBytes file);
/// The decoded text of a file, or of standard input if the path is "-".
Source read_source(const std::filesystem::path& path);

}  // namespace fabricbom::core
