#include "input/host_formats.hpp"

namespace fabricbom::core {

HostReport read_host_report(Source source) {
  const auto shared = std::make_shared<const Source>(std::move(source));
  const PastedLines lines = pasted_lines(shared);
  HostReport report;
  read_topology_matrix(lines, report);
  read_nvlink_status(lines, report);
  read_nccl_topology(lines, report);
  read_nccl_log(lines, report);
  if (report.formats.empty())
    reject({shared}, "unknown-format", "this is none of the files that `host` reads",
           "give the whole output of `nvidia-smi topo -m` or `nvidia-smi nvlink --status`, an NCCL topology XML file, "
           "or the text log of nccl-tests with its header");
  return report;
}

}  // namespace fabricbom::core
