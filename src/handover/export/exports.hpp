// The plan in the formats of the tools that run a cluster. Each file is written as it is made.
#pragma once

#include <filesystem>

#include "base/text_pattern.hpp"
#include "design/port_names.hpp"
#include "formats/files/output_file.hpp"
#include "measures/selection.hpp"

namespace fabricbom::core {

/// What is exported, and where to.
struct Export {
  const Plan& plan;
  Selection selection;
  PortNames ports;
  const Staging& staging;
  std::string name;  ///< of the file; of a format with several, what their names are made from

  std::vector<std::string> files;  ///< those written
  Warnings warnings;

  /// Opens a file, and lists it.
  OutputFile open(const std::string& file) { return {staging, files.emplace_back(file)}; }
};

void export_ibsim(Export& job);
void export_slurm_tree(Export& job);
void export_slurm_block(Export& job);
void export_slurm_yaml(Export& job);
/// `existing` has the names and slugs of what NetBox holds already, in any order.
void export_netbox(Export& job, const std::vector<std::string>& existing);
void export_graphml(Export& job);
void export_dot(Export& job);
void export_p2p(Export& job);

/// index.html, and a page for each rack that has a selected device.
void export_racks(Export& job);

inline constexpr std::array label_fields{
    "cable",     "leg",       "part",      "length", "network",     "hall",      "rack",          "u", "device", "port",
    "interface", "peer_hall", "peer_rack", "peer_u", "peer_device", "peer_port", "peer_interface"};
/// `lines` are those of one label.
void export_labels(Export& job, const std::vector<TextPattern>& lines);

/// Slurm's short form: "r01n[01-18],m3".
std::string hostlist(const std::vector<std::string>& names);

}  // namespace fabricbom::core
