// Plans the scenario that is named first into the folder that is named second, and prints its GPUs.
#include <fabricbom/fabricbom.hpp>
#include <iostream>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  try {
    const fabricbom::Plan plan(fabricbom::Scenario::from_file(argv[1]));
    plan.write(argv[2]);
    std::cout << plan.totals().gpus << '\n';
  } catch (const fabricbom::Error& error) {
    std::cerr << error.what();
    return 1;
  }
}
