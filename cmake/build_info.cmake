# Runs at every build, and rewrites OUTPUT only when the commit or the flags have changed.
execute_process(COMMAND git describe --always --dirty --abbrev=40 --exclude=*
  WORKING_DIRECTORY ${SOURCE_DIR} OUTPUT_VARIABLE COMMIT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT COMMIT)
  set(COMMIT unknown)
endif()
if(FLAGS MATCHES "-O[23]" AND FLAGS MATCHES "-DNDEBUG" AND NOT FLAGS MATCHES "-fsanitize|-UNDEBUG")
  set(IS_OPTIMISED true)
else()
  set(IS_OPTIMISED false)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/build_info.cpp.in ${OUTPUT} @ONLY ESCAPE_QUOTES)
