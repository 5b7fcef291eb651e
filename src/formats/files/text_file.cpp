#include "formats/files/text_file.hpp"

#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/ucsdet.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <span>
#include <stdexcept>
#include <system_error>

#include "base/file_log.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace fabricbom::core {
namespace {

void check_icu(UErrorCode status) {
  if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
  if (status > U_ZERO_ERROR) throw std::runtime_error(u_errorName(status));
}

bool is_ascii(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
}

/// Only ICU's matches for Unicode count. It tells one-byte charsets apart by their language, and so takes a list of
/// part numbers for Polish, and its £ for Ł.
icu::UnicodeString to_unicode(std::string_view bytes) {
  constexpr int no_evidence = 15;  // ICU's confidence in a charset that it only cannot rule out
  const auto size = static_cast<std::int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), size, &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    const std::string_view charset = ucsdet_getName(match, &status);
    if (charset.starts_with("UTF") && ucsdet_getConfidence(match, &status) > no_evidence)
      return {bytes.data(), size, charset.data()};
  }
  return {bytes.data(), size, "windows-1252"};
}

std::string utf8_of(icu::UnicodeString text) {
  // XML cannot hold these two.
  text.findAndReplace(u'\uFFFE', u'\uFFFD').findAndReplace(u'\uFFFF', u'\uFFFD');
  if (text.isBogus() != 0) throw std::bad_alloc();
  std::string utf8;
  return text.toUTF8String(utf8);
}

/// Normalizes only the characters of one set, as normalizing all would turn 10³ into 103.
class CharacterFolder {
 public:
  CharacterFolder(const icu::Normalizer2* (*form)(UErrorCode&), const char16_t* set)
      : set_(set, status_), form_(form(status_)) {
    check_icu(status_);
    set_.freeze();
  }

  icu::UnicodeString operator()(const icu::UnicodeString& text) const {
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString folded;
    icu::FilteredNormalizer2(*form_, set_).normalize(text, folded, status);
    check_icu(status);
    return folded;
  }

 private:
  UErrorCode status_ = U_ZERO_ERROR;
  icu::UnicodeSet set_;
  const icu::Normalizer2* form_;
};

/// Text from a web page, a chat or a word processor has marks that cannot be seen, or told from a space or a hyphen.
icu::UnicodeString with_plain_marks(const icu::UnicodeString& text) {
  // This form drops what is invisible. The joiners stay, as Persian names and emoji need them.
  static const CharacterFolder fold(icu::Normalizer2::getNFKCCasefoldInstance,
                                    uR"([[:Zs:][:Cf:]-[\ [:Join_Control:]]])");
  return fold(text).findAndReplace(u'\u2010', u'-').findAndReplace(u'\u2011', u'-');
}

}  // namespace

std::string valid_utf8(std::string_view bytes) {
  return is_ascii(bytes) ? std::string(bytes) : utf8_of(to_unicode(bytes));
}

bool needs_decoding(std::string_view bytes) {
  return std::ranges::count_if(bytes, [](unsigned char c) { return c == 0 || c == '\r' || c >= 0x80; }) > 0;
}

std::string decode_text(std::string_view bytes) {
  // A dump may have a gigabyte of plain ASCII, which is its own decoding.
  const bool is_plain = is_ascii(bytes) && bytes.find('\0') == std::string_view::npos;
  std::string text = is_plain ? std::string(bytes) : utf8_of(with_plain_marks(to_unicode(bytes)));
  if (text.find('\r') != std::string::npos) text = replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

std::string narrowed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  static const CharacterFolder fold(icu::Normalizer2::getNFKCInstance, u"[\uFF01-\uFF5E]");
  return utf8_of(fold(with_plain_marks(icu::UnicodeString::fromUTF8(text))));
}

Place place_of(const std::filesystem::path& path) {
  return {std::make_shared<Source>(Source{.name = path == "-" ? "<stdin>" : valid_utf8(path.string())})};
}

std::string read_file(const std::filesystem::path& path, Count most_bytes) {
  const bool piped = path == "-";
  const auto close = [piped](std::FILE* file) { return piped ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(piped ? stdin : std::fopen(path.c_str(), "rb"), close);
  FileLog::note_read(piped ? "/dev/stdin" : path);

  const auto check_size = [&](std::uintmax_t size) {
    if (size > static_cast<std::uintmax_t>(most_bytes))
      reject(place_of(path), "limit", fmt::format("the file is larger than the limit of {} bytes", grouped(most_bytes)),
             "check that this is the right file");
  };
  std::string bytes;
  if (std::error_code ignored; file && !piped && std::filesystem::is_regular_file(path, ignored)) {
    const std::uintmax_t size = std::filesystem::file_size(path, ignored);
    check_size(size);
    bytes.reserve(size);
  }
  std::array<char, 65'536> block{};
  while (file) {
    const std::size_t read = std::fread(block.data(), 1, block.size(), file.get());
    if (read == 0) break;
    check_size(bytes.size() + read);
    bytes.append(block.data(), read);
  }
  if (!file || std::ferror(file.get()) != 0) {
    reject(place_of(path), "unreadable", "cannot read this file: " + std::generic_category().message(errno),
           "check the path; `fabricbom init` writes a file to start from");
  }
  return bytes;
}

bool is_uploaded(const Place& place) { return place.source && place.source->kind == Source::Kind::upload; }

std::filesystem::path attached_path(const Place& place, const std::string& name) {
  std::error_code none;
  for (const auto& entry : std::filesystem::directory_iterator(place.source->attachments, none)) {
    if (entry.path().filename() == name) return entry.path();
  }
  reject(place, "no-files", fmt::format("no file '{}' has been given to the page", name),
         "choose the file in the form, or drop it on the page; a folder goes as a zip file");
}

bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\x03\x04"); }

Source decoded_source(FileBytes file) {
  if (!needs_decoding(file.bytes)) return {place_of(file.path).source->name, std::move(file.bytes)};
  Source source{place_of(file.path).source->name, decode_text(file.bytes)};
  if (source.text.find('\0') != std::string::npos) {
    reject(place_of(file.path), "not-text", "this is not a text file",
           is_zip(file.bytes) ? "save a sheet as CSV, and a document as plain text"
                              : "check that this is the right file, and that it is whole");
  }
  return source;
}

Source read_source(const std::filesystem::path& path) {
  return decoded_source({path, read_file(path, limits::file_bytes)});
}

}  // namespace fabricbom::core
