// Decodes an ELF file's pseudo probes with LLVM's own decoder, and prints its counts and time as JSON.
#include "llvm/MC/MCPseudoProbe.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/MD5.h"
#include <chrono>
#include <cstdio>

using namespace llvm;

static ExitOnError check;

static StringRef contentsOf(const object::ObjectFile &file, StringRef name) {
  for (auto section : file.sections())
    if (check(section.getName()) == name)
      return check(section.getContents());
  report_fatal_error("there is no " + name);
}

int main(int argc, char **argv) {
  if (argc != 2)
    report_fatal_error("usage: llvm-decoder BINARY");
  auto owner = check(object::ObjectFile::createObjectFile(argv[1]));
  const auto &file = *owner.getBinary();

  MCPseudoProbeDecoder::Uint64Map functionStarts;
  for (auto symbol : file.symbols())
    if (check(symbol.getType()) == object::SymbolRef::ST_Function)
      functionStarts[MD5Hash(check(symbol.getName()))] = check(symbol.getAddress());

  MCPseudoProbeDecoder decoder;
  StringRef descriptors = contentsOf(file, ".pseudo_probe_desc"), probes = contentsOf(file, ".pseudo_probe");
  if (!decoder.buildGUID2FuncDescMap(descriptors.bytes_begin(), descriptors.size(), /*IsMMapped=*/true))
    report_fatal_error("the descriptors did not decode");
  auto start = std::chrono::steady_clock::now();
  if (!decoder.buildAddress2ProbeMap(probes.bytes_begin(), probes.size(), {}, functionStarts))
    report_fatal_error("the probes did not decode");
  std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  printf("{\"probes\":%zu,\"records\":%zu,\"seconds\":%.3f}\n", decoder.getAddress2ProbesMap().size(),
         decoder.getInlineTreeVec().size(), elapsed.count());
}
