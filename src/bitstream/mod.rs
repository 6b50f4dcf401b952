//! LLVM's bit container. Knows no record's meaning.
