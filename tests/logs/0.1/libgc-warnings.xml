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
    <vmarg name="blacklist" />
    <vmarg name="4000000" />
  </vmargs>
  <origin pid="25886" heap="1" uptimeus="0" />
  <process program="libgc-modes" parent="25838" run="25886-1798218709310272" epochus="1798218709310748" />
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

<af type="tenured" id="1" timestamp="Dec 25 17:11:49 2026" intervalms="0.190">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <gc type="global" id="1" totalid="1" intervalms="0.190">
    <timesms mark="0.183" sweep="0.006" total="0.201" />
    <tenured freebytes="65536" totalbytes="65536" percent="100" />
  </gc>
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <time totalms="0.201" />
  <origin pid="25886" heap="1" uptimeus="190" />
  <allocated bytes="0" />
  <stopped us="185" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="2281472" userus="2543" systemus="0" gctapus="183" />
</af>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="65536" newsize="33619968">
  <origin pid="25886" heap="1" uptimeus="448" />
</heap-resized>

<sys id="1" timestamp="Dec 25 17:11:49 2026" intervalms="0.572">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="33619936" totalbytes="33619968" percent="99" />
  <gc type="global" id="2" totalid="2" intervalms="0.180">
    <timesms mark="0.162" sweep="0.006" total="0.192" />
    <tenured freebytes="33619936" totalbytes="33619968" percent="99" />
  </gc>
  <tenured freebytes="33619936" totalbytes="33619968" percent="99" />
  <time totalms="0.192" />
  <origin pid="25886" heap="1" uptimeus="572" />
  <allocated bytes="32" />
  <stopped us="163" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
</sys>

<sys id="2" timestamp="Dec 25 17:11:49 2026" intervalms="0.019">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="33619936" totalbytes="33619968" percent="99" />
  <gc type="global" id="3" totalid="3" intervalms="0.019">
    <timesms mark="0.126" sweep="0.004" total="0.146" />
    <tenured freebytes="33619936" totalbytes="33619968" percent="99" />
  </gc>
  <tenured freebytes="33619936" totalbytes="33619968" percent="99" />
  <time totalms="0.146" />
  <origin pid="25886" heap="1" uptimeus="784" />
  <allocated bytes="0" />
  <stopped us="126" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
</sys>

<collector-warning timestamp="Dec 25 17:11:49 2026" details="Repeated allocation of very large block (appr. size 4001792): May lead to memory leak and poor performance">
  <origin pid="25886" heap="1" uptimeus="960" />
  <stack>
    <frame object="./libgc.so.1" offset="0x13267" />
    <frame object="./libgc.so.1" offset="0x1383c" />
    <frame object="./libgc.so.1" offset="0x1a57f" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x27e8" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</collector-warning>

<collector-warning timestamp="Dec 25 17:11:49 2026" details="Repeated allocation of very large block (appr. size 4001792): May lead to memory leak and poor performance">
  <origin pid="25886" heap="1" uptimeus="2878" />
  <stack>
    <frame object="./libgc.so.1" offset="0x13267" />
    <frame object="./libgc.so.1" offset="0x1383c" />
    <frame object="./libgc.so.1" offset="0x1a57f" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x27e8" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</collector-warning>

<collector-warning timestamp="Dec 25 17:11:49 2026" details="Repeated allocation of very large block (appr. size 4001792): May lead to memory leak and poor performance">
  <origin pid="25886" heap="1" uptimeus="5014" />
  <stack>
    <frame object="./libgc.so.1" offset="0x13267" />
    <frame object="./libgc.so.1" offset="0x1383c" />
    <frame object="./libgc.so.1" offset="0x1a57f" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x27e8" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</collector-warning>

<collector-warning timestamp="Dec 25 17:11:49 2026" details="Repeated allocation of very large block (appr. size 4001792): May lead to memory leak and poor performance">
  <origin pid="25886" heap="1" uptimeus="6922" />
  <stack>
    <frame object="./libgc.so.1" offset="0x13267" />
    <frame object="./libgc.so.1" offset="0x1383c" />
    <frame object="./libgc.so.1" offset="0x1a57f" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x27e8" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</collector-warning>

<collector-warning timestamp="Dec 25 17:11:49 2026" details="Repeated allocation of very large block (appr. size 4001792): May lead to memory leak and poor performance">
  <origin pid="25886" heap="1" uptimeus="8950" />
  <stack>
    <frame object="./libgc.so.1" offset="0x13267" />
    <frame object="./libgc.so.1" offset="0x1383c" />
    <frame object="./libgc.so.1" offset="0x1a57f" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x27e8" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</collector-warning>

<collector-warning timestamp="Dec 25 17:11:49 2026" details="Repeated allocation of very large block (appr. size 4001792): May lead to memory leak and poor performance">
  <origin pid="25886" heap="1" uptimeus="10870" />
  <stack>
    <frame object="./libgc.so.1" offset="0x13267" />
    <frame object="./libgc.so.1" offset="0x1383c" />
    <frame object="./libgc.so.1" offset="0x1a57f" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x27e8" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</collector-warning>

<collector-warning timestamp="Dec 25 17:11:49 2026" details="Repeated allocation of very large block (appr. size 4001792): May lead to memory leak and poor performance">
  <origin pid="25886" heap="1" uptimeus="12797" />
  <stack>
    <frame object="./libgc.so.1" offset="0x13267" />
    <frame object="./libgc.so.1" offset="0x1383c" />
    <frame object="./libgc.so.1" offset="0x1a57f" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x27e8" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</collector-warning>

<collector-warning timestamp="Dec 25 17:11:49 2026" details="Repeated allocation of very large block (appr. size 4001792): May lead to memory leak and poor performance">
  <origin pid="25886" heap="1" uptimeus="14916" />
  <stack>
    <frame object="./libgc.so.1" offset="0x13267" />
    <frame object="./libgc.so.1" offset="0x1383c" />
    <frame object="./libgc.so.1" offset="0x1a57f" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x27e8" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</collector-warning>

<af type="tenured" id="2" timestamp="Dec 25 17:11:49 2026" intervalms="16.567">
  <minimum requested_bytes="4000000" />
  <time exclusiveaccessms="0.002" threads="0" />
  <tenured freebytes="1619808" totalbytes="33619968" percent="4" />
  <gc type="global" id="4" totalid="4" intervalms="16.028">
    <timesms mark="6.920" sweep="0.015" total="6.968" />
    <tenured freebytes="1619776" totalbytes="33619968" percent="4" />
  </gc>
  <tenured freebytes="1619776" totalbytes="33619968" percent="4" />
  <time totalms="6.968" />
  <origin pid="25886" heap="1" uptimeus="16958" />
  <allocated bytes="32000128" />
  <stopped us="6924" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="34570240" userus="8698" systemus="17397" gctapus="748" />
</af>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="33619968" newsize="42008576">
  <origin pid="25886" heap="1" uptimeus="24055" />
</heap-resized>

<collector-warning timestamp="Dec 25 17:11:49 2026" details="Repeated allocation of very large block (appr. size 4001792): May lead to memory leak and poor performance">
  <origin pid="25886" heap="1" uptimeus="24066" />
  <stack>
    <frame object="./libgc.so.1" offset="0x13267" />
    <frame object="./libgc.so.1" offset="0x1383c" />
    <frame object="./libgc.so.1" offset="0x1a81f" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x27e8" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</collector-warning>

<collector-warning timestamp="Dec 25 17:11:49 2026" details="Repeated allocation of very large block (appr. size 4001792): May lead to memory leak and poor performance">
  <origin pid="25886" heap="1" uptimeus="26062" />
  <stack>
    <frame object="./libgc.so.1" offset="0x13267" />
    <frame object="./libgc.so.1" offset="0x1383c" />
    <frame object="./libgc.so.1" offset="0x1a57f" />
    <frame object="./libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="./libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./libgc-modes" offset="0x27e8" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</collector-warning>

<finished timestamp="Dec 25 17:11:49 2026">
  <origin pid="25886" heap="1" uptimeus="28132" />
  <usage residentbytes="42598400" userus="8698" systemus="21580" gctapus="960" />
</finished>

</verbosegc>
