<?xml version="1.0" ?>

<verbosegc version="gctap-0.1.0">

<initialized timestamp="Dec 25 17:11:49 2026" >
  <attribute name="gcPolicy" value="mark-sweep" />
  <attribute name="initialHeapSize" value="0x10000" />
  <attribute name="pageSize" value="0x1000" />
  <attribute name="gcthreads" value="1" />
  <system>
    <attribute name="physicalMemory" value="17179869184" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./libgc-modes" />
    <vmarg name="oom" />
    <vmarg name="5000000" />
  </vmargs>
  <origin pid="25887" heap="1" uptimeus="0" />
  <process program="libgc-modes" parent="25838" run="25887-1798218709344515" epochus="1798218709345390" />
  <collector name="libgc" version="8.2.2">
    <setting name="GC_INITIAL_HEAP_SIZE" value="65536" />
    <setting name="GC_FREE_SPACE_DIVISOR" value="3" />
    <setting name="GC_MARKERS" value="1" />
    <setting name="GC_ALL_INTERIOR_POINTERS" value="1" />
    <setting name="GC_ENABLE_INCREMENTAL" value="0" />
    <setting name="GCTAP_LIVE" value="exact" />
  </collector>
  <format version="1" />
</initialized>

<af type="tenured" id="1" timestamp="Dec 25 17:11:49 2026" intervalms="0.331">
  <time exclusiveaccessms="0.002" threads="0" />
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <gc type="global" id="1" totalid="1" intervalms="0.331">
    <timesms mark="0.178" sweep="0.009" total="0.210" />
    <tenured freebytes="65536" totalbytes="65536" percent="100" />
  </gc>
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <time totalms="0.210" />
  <origin pid="25887" heap="1" uptimeus="331" />
  <allocated bytes="0" />
  <stopped us="182" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="2289664" userus="0" systemus="4496" gctapus="319" />
  <stack>
    <frame object="./libgc.so.1" offset="0x16a09" />
    <frame object="./libgc.so.1" offset="0x18ff7" />
    <frame object="./libgc.so.1" offset="0x1a260" symbol="GC_init" />
    <frame object="./libgc-modes" offset="0x22e8" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</af>

<collector-warning timestamp="Dec 25 17:11:49 2026" details="Out of Memory! Heap size: 0 MiB. Returning NULL!">
  <origin pid="25887" heap="1" uptimeus="710" />
  <stack>
    <frame object="./libgc.so.1" offset="0x193bf" />
    <frame object="./libgc.so.1" offset="0x1a80a" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x2922" symbol="run_out_of_memory" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</collector-warning>

<out-of-memory timestamp="Dec 25 17:11:49 2026" requested_bytes="5000000">
  <origin pid="25887" heap="1" uptimeus="711" />
  <stack>
    <frame object="./libgc.so.1" offset="0x193bf" />
    <frame object="./libgc.so.1" offset="0x1a80a" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x2922" symbol="run_out_of_memory" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</out-of-memory>

<finished timestamp="Dec 25 17:11:49 2026">
  <origin pid="25887" heap="1" uptimeus="813" />
  <usage residentbytes="2420736" userus="0" systemus="4721" gctapus="522" />
</finished>

</verbosegc>
