; The highest x86-64 level, 1 to 4, that both the processor and the operating system support.
; The bits are those of the x86-64 psABI's levels, in the order of Intel's manual for CPUID.

define i32 @x86_level() {
  %basic = call {i32, i32, i32, i32} @cpuid(i32 1)
  %flags = extractvalue {i32, i32, i32, i32} %basic, 2
  %is2 = call i1 @has(i32 %flags, i32 u0x00982201)   ; SSE3, SSSE3, CX16, SSE4.1, SSE4.2, POPCNT
  %avx = call i1 @has(i32 %flags, i32 u0x38401000)   ; FMA, MOVBE, OSXSAVE, AVX, F16C
  %low = select i1 %is2, i32 2, i32 1
  %goes_on = and i1 %is2, %avx
  br i1 %goes_on, label %newer, label %older

older:
  ret i32 %low

newer:
  %saved = call {i32, i32} asm sideeffect "xgetbv", "={ax},={dx},{cx}"(i32 0)
  %state = extractvalue {i32, i32} %saved, 0
  %seventh = call {i32, i32, i32, i32} @cpuid(i32 7)
  %more = extractvalue {i32, i32, i32, i32} %seventh, 1
  %extended = call {i32, i32, i32, i32} @cpuid(i32 u0x80000001)
  %last = extractvalue {i32, i32, i32, i32} %extended, 2
  %ymm = call i1 @has(i32 %state, i32 u0x06)         ; The system saves 256-bit registers.
  %avx2 = call i1 @has(i32 %more, i32 u0x0128)       ; BMI1, AVX2, BMI2
  %lzcnt = call i1 @has(i32 %last, i32 u0x20)
  %zmm = call i1 @has(i32 %state, i32 u0xE6)         ; And 512-bit ones.
  %avx512 = call i1 @has(i32 %more, i32 u0xD0030000) ; F, DQ, CD, BW, VL
  %part3 = and i1 %ymm, %avx2
  %is3 = and i1 %part3, %lzcnt
  %is4 = and i1 %zmm, %avx512
  %high = select i1 %is4, i32 4, i32 3
  %level = select i1 %is3, i32 %high, i32 2
  ret i32 %level
}

define private {i32, i32, i32, i32} @cpuid(i32 %leaf) {
  %all = call {i32, i32, i32, i32} asm "cpuid", "={ax},={bx},={cx},={dx},{ax},{cx}"(i32 %leaf, i32 0)
  ret {i32, i32, i32, i32} %all
}

define private i1 @has(i32 %bits, i32 %wanted) {
  %found = and i32 %bits, %wanted
  %all = icmp eq i32 %found, %wanted
  ret i1 %all
}
