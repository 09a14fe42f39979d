// Runs programs on real AngelScript. Each ends in a NUL on standard input, and gets one
// answer, ended likewise: what its main() printed, then "refused" or "exception" if so.
#include <angelscript.h>
#include <angelscript/scriptarray.h>
#include <angelscript/scriptmath.h>
#include <angelscript/scriptstdstring.h>

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string>

#ifdef AS_USE_NAMESPACE
using namespace AngelScript;
#endif

static void print(asIScriptGeneric *call) {
  std::cout << *static_cast<std::string *>(call->GetArgAddress(0)) << '\n';
}

static void explain(const asSMessageInfo *m, void *) {
  if (m->type == asMSGTYPE_ERROR && std::getenv("EXPLAIN")) std::cout << m->message << '\n';
}

static void run(asIScriptEngine *engine, const std::string &program) {
  asIScriptModule *module = engine->GetModule("case", asGM_ALWAYS_CREATE);
  module->AddScriptSection("case", program.data(), program.size());
  if (module->Build() < 0) {
    std::cout << "refused\n";
    return;
  }
  asIScriptContext *context = engine->CreateContext();
  context->Prepare(module->GetFunctionByName("main"));
  if (context->Execute() != asEXECUTION_FINISHED) std::cout << "exception\n";
}

int main() {
  asIScriptEngine *engine = asCreateScriptEngine();
  engine->SetMessageCallback(asFUNCTION(explain), nullptr, asCALL_CDECL);
  engine->SetEngineProperty(asEP_MAX_STACK_SIZE, 1 << 20);
  RegisterScriptArray(engine, true);
  RegisterStdString(engine);
  RegisterStdStringUtils(engine);
  RegisterScriptMath(engine);
  engine->RegisterGlobalFunction("void Print(const string &in)", asFUNCTION(print), asCALL_GENERIC);
  for (std::string program; std::getline(std::cin, program, '\0'); std::cout << '\0' << std::flush) {
    // A few programs fail one of the compiler's own assertions.
    if (fork() == 0) {
      run(engine, program);
      std::cout << std::flush;
      _exit(0);
    }
    int status;
    if (wait(&status) < 0 || status != 0) std::cout << "crashed\n";
  }
}
