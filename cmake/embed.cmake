# Writes OUTPUT, a C++ file that holds the FILES below ROOT (see src/formats/files/embedded.hpp).
string(REPLACE "|" ";" FILES "${FILES}")
set(entries "")
foreach(path IN LISTS FILES)
  file(READ "${ROOT}/${path}" text)
  string(APPEND entries "    EmbeddedFile{\"${path}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"formats/files/embedded.hpp\"

#include <array>

namespace fabricbom::core {

std::span<const EmbeddedFile> embedded_files() {
  using std::operator\"\"sv;
  static constexpr std::array files{
${entries}  };
  return files;
}

}  // namespace fabricbom::core
")
