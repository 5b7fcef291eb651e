// The files of vendors/, topologies/ and templates/, compiled in so that a lone binary works from any folder.
#pragma once

#include <span>
#include <string_view>

namespace fabricbom::core {

struct EmbeddedFile {
  std::string_view path;  ///< from the project's root
  std::string_view text;
};

/// By path, but with vendors/generic last. scripts/embed.cmake generates the definition.
std::span<const EmbeddedFile> embedded_files();

}  // namespace fabricbom::core
