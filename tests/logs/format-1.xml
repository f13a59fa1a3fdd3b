<?xml version="1.0" ?>

<verbosegc version="gctap-0.1.0">

<initialized timestamp="Dec 25 12:58:25 2026" >
  <attribute name="gcPolicy" value="generational mark-compact" />
  <attribute name="maxHeapSize" value="0x1000000" />
  <attribute name="initialHeapSize" value="0x400000" />
  <attribute name="pageSize" value="0x1000" />
  <attribute name="gcthreads" value="1" />
  <system>
    <attribute name="physicalMemory" value="25273536512" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./demo" />
  </vmargs>
  <origin pid="21437" heap="1" uptimeus="0" />
  <process program="demo" parent="21427" run="21437-1798203505920731" epochus="1798203505921477" />
  <collector name="mcheap" version="0.1.0">
    <setting name="MCHEAP_MIN" value="4194304" />
    <setting name="MCHEAP_MAX" value="16777216" />
    <setting name="MCHEAP_MODE" value="generational" />
    <setting name="MCHEAP_STRESS" value="0" />
    <setting name="MCHEAP_VERIFY" value="0" />
  </collector>
  <format version="1" />
</initialized>

<af type="nursery" id="1" timestamp="Dec 25 12:58:25 2026" intervalms="8.468">
  <minimum requested_bytes="3016" />
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x00000000000053BD" lastthreadname="demo" />
  <nursery freebytes="1536" totalbytes="4194304" percent="0" />
  <tenured freebytes="0" totalbytes="0" percent="0" >
    <soa freebytes="0" totalbytes="0" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="139" allocbytes="4553680" requestedbytes="4192768" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="scavenger" id="1" totalid="1" intervalms="8.468">
    <flipped objectcount="65" bytes="193552" />
    <tenured objectcount="0" bytes="0" />
    <nursery freebytes="4000752" totalbytes="4194304" percent="95" />
    <tenured freebytes="0" totalbytes="0" percent="0" >
      <soa freebytes="0" totalbytes="0" percent="0" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
    <time totalms="0.097" />
  </gc>
  <nursery freebytes="3997736" totalbytes="4194304" percent="95" />
  <tenured freebytes="0" totalbytes="0" percent="0" >
    <soa freebytes="0" totalbytes="0" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.099" />
  <origin pid="21437" heap="1" uptimeus="8468" />
  <allocated bytes="4192768" />
  <usage residentbytes="6299648" userus="0" systemus="6441" gctapus="148" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x672c" />
    <frame object="./libmcheap.so.0" offset="0x45b2" />
    <frame object="./libmcheap.so.0" offset="0x3828" />
    <frame object="./libmcheap.so.0" offset="0x3a3d" symbol="mc_alloc_bytes" />
    <frame object="./demo" offset="0x12da" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</af>

<af type="nursery" id="2" timestamp="Dec 25 12:58:25 2026" intervalms="0.378">
  <minimum requested_bytes="3016" />
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x00000000000053BD" lastthreadname="demo" />
  <nursery freebytes="1536" totalbytes="4194304" percent="0" />
  <tenured freebytes="0" totalbytes="0" percent="0" >
    <soa freebytes="0" totalbytes="0" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="133" allocbytes="4345008" requestedbytes="3999216" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="scavenger" id="2" totalid="2" intervalms="0.380">
    <flipped objectcount="64" bytes="193024" />
    <tenured objectcount="1" bytes="528" />
    <nursery freebytes="4000752" totalbytes="4193776" percent="95" />
    <tenured freebytes="0" totalbytes="528" percent="0" >
      <soa freebytes="0" totalbytes="528" percent="0" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
    <time totalms="0.079" />
  </gc>
  <nursery freebytes="3997736" totalbytes="4193776" percent="95" />
  <tenured freebytes="0" totalbytes="528" percent="0" >
    <soa freebytes="0" totalbytes="528" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.080" />
  <origin pid="21437" heap="1" uptimeus="8946" />
  <allocated bytes="3999216" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x672c" />
    <frame object="./libmcheap.so.0" offset="0x45b2" />
    <frame object="./libmcheap.so.0" offset="0x3828" />
    <frame object="./libmcheap.so.0" offset="0x3a3d" symbol="mc_alloc_bytes" />
    <frame object="./demo" offset="0x12da" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</af>

<sys id="1" timestamp="Dec 25 12:58:25 2026" intervalms="9.116">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x00000000000053BD" lastthreadname="demo" />
  <nursery freebytes="3144208" totalbytes="4193776" percent="74" />
  <tenured freebytes="0" totalbytes="528" percent="0" >
    <soa freebytes="0" totalbytes="528" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="29" allocbytes="950272" requestedbytes="856544" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="1" totalid="3" intervalms="9.117">
    <compaction movecount="64" movebytes="193024" reason="forced gc with compaction" />
    <timesms mark="0.010" sweep="0.000" compact="0.022" total="0.034" />
    <nursery freebytes="4000752" totalbytes="4000752" percent="100" />
    <tenured freebytes="0" totalbytes="193552" percent="0" >
      <soa freebytes="0" totalbytes="193552" percent="0" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <nursery freebytes="4000752" totalbytes="4000752" percent="100" />
  <tenured freebytes="0" totalbytes="193552" percent="0" >
    <soa freebytes="0" totalbytes="193552" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.035" />
  <origin pid="21437" heap="1" uptimeus="9116" />
  <allocated bytes="856544" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x672c" />
    <frame object="./libmcheap.so.0" offset="0x4887" />
    <frame object="./libmcheap.so.0" offset="0x4945" />
    <frame object="./demo" offset="0x1312" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</sys>

<out-of-memory timestamp="Dec 25 12:58:25 2026" requested_bytes="67108880">
  <origin pid="21437" heap="1" uptimeus="9179" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x6802" />
    <frame object="./libmcheap.so.0" offset="0x387a" />
    <frame object="./libmcheap.so.0" offset="0x3a3d" symbol="mc_alloc_bytes" />
    <frame object="./demo" offset="0x131f" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</out-of-memory>

<initialized timestamp="Dec 25 12:58:25 2026" >
  <attribute name="gcPolicy" value="mark-sweep" />
  <attribute name="initialHeapSize" value="0x10000" />
  <attribute name="pageSize" value="0x1000" />
  <attribute name="gcthreads" value="1" />
  <system>
    <attribute name="physicalMemory" value="25273536512" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./demo" />
  </vmargs>
  <origin pid="21437" heap="2" uptimeus="0" />
  <process program="demo" parent="21427" run="21437-1798203505920731" epochus="1798203505931003" />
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

<af type="tenured" id="1" timestamp="Dec 25 12:58:25 2026" intervalms="0.017">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <gc type="global" id="1" totalid="1" intervalms="0.017">
    <timesms mark="0.048" sweep="0.004" total="0.060" />
    <tenured freebytes="65536" totalbytes="65536" percent="100" />
  </gc>
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <time totalms="0.060" />
  <origin pid="21437" heap="2" uptimeus="17" />
  <allocated bytes="0" />
  <stopped us="49" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="6684672" userus="0" systemus="7441" gctapus="15" />
  <stack>
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x16a09" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x18ff7" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1a260" symbol="GC_init" />
    <frame object="./demo" offset="0x1324" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</af>

<heap-resized timestamp="Dec 25 12:58:25 2026" oldsize="65536" newsize="131072">
  <origin pid="21437" heap="2" uptimeus="215" />
</heap-resized>

<af type="tenured" id="2" timestamp="Dec 25 12:58:25 2026" intervalms="0.196">
  <minimum requested_bytes="1000" />
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="4096" totalbytes="131072" percent="3" />
  <gc type="global" id="2" totalid="2" intervalms="0.196">
    <timesms mark="0.025" sweep="0.004" total="0.037" />
    <tenured freebytes="130048" totalbytes="131072" percent="99" />
  </gc>
  <tenured freebytes="130048" totalbytes="131072" percent="99" />
  <time totalms="0.037" />
  <origin pid="21437" heap="2" uptimeus="274" />
  <allocated bytes="126976" />
  <stopped us="26" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <stack>
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x16a09" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x18ff7" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x191ca" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1ae04" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1cb98" symbol="GC_generic_malloc" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./demo" offset="0x1333" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</af>

<heap-resized timestamp="Dec 25 12:58:25 2026" oldsize="131072" newsize="1179648">
  <origin pid="21437" heap="2" uptimeus="363" />
</heap-resized>

<sys id="1" timestamp="Dec 25 12:58:25 2026" intervalms="0.370">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="1152000" totalbytes="1179648" percent="97" />
  <gc type="global" id="3" totalid="3" intervalms="0.059">
    <timesms mark="0.025" sweep="0.006" total="0.039" />
    <tenured freebytes="1179648" totalbytes="1179648" percent="100" />
  </gc>
  <tenured freebytes="1179648" totalbytes="1179648" percent="100" />
  <time totalms="0.039" />
  <origin pid="21437" heap="2" uptimeus="370" />
  <allocated bytes="26624" />
  <stopped us="26" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <stack>
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x16a09" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x18ff7" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1e02f" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1e11d" symbol="GC_gcollect" />
    <frame object="./demo" offset="0x1347" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</sys>

<sys id="2" timestamp="Dec 25 12:58:25 2026" intervalms="0.040">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="1179648" totalbytes="1179648" percent="100" />
  <gc type="global" id="4" totalid="4" intervalms="0.040">
    <timesms mark="0.049" sweep="0.005" total="0.063" />
    <tenured freebytes="1179648" totalbytes="1179648" percent="100" />
  </gc>
  <tenured freebytes="1179648" totalbytes="1179648" percent="100" />
  <time totalms="0.063" />
  <origin pid="21437" heap="2" uptimeus="451" />
  <allocated bytes="0" />
  <stopped us="50" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <stack>
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x16a09" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x18ff7" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1e02f" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1e11d" symbol="GC_gcollect" />
    <frame object="./demo" offset="0x134c" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</sys>

<sys id="3" timestamp="Dec 25 12:58:25 2026" intervalms="4.125">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="1179648" totalbytes="1179648" percent="100" />
  <gc type="global" id="5" totalid="5" intervalms="4.125">
    <timesms mark="0.037" sweep="0.007" total="0.057" />
    <tenured freebytes="1179648" totalbytes="1179648" percent="100" />
  </gc>
  <tenured freebytes="1179648" totalbytes="1179648" percent="100" />
  <time totalms="0.057" />
  <origin pid="21437" heap="2" uptimeus="4640" />
  <allocated bytes="0" />
  <stopped us="38" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="6852608" userus="593" systemus="7441" gctapus="4272" />
  <stack>
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x16a09" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x18ff7" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1e02f" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1e11d" symbol="GC_gcollect" />
    <frame object="./demo" offset="0x1351" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</sys>

<abandoned timestamp="Dec 25 12:58:25 2026" us="8">
  <origin pid="21437" heap="2" uptimeus="4779" />
</abandoned>

<collector-warning timestamp="Dec 25 12:58:25 2026" details="Out of Memory! Heap size: 1 MiB. Returning NULL!">
  <origin pid="21437" heap="2" uptimeus="4800" />
  <stack>
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x193bf" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1a80a" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./demo" offset="0x1371" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</collector-warning>

<out-of-memory timestamp="Dec 25 12:58:25 2026" requested_bytes="8388608">
  <origin pid="21437" heap="2" uptimeus="4800" />
  <stack>
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x193bf" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1a80a" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1ccab" symbol="GC_generic_malloc" />
    <frame object="/lib/x86_64-linux-gnu/libgc.so.1" offset="0x1ced4" symbol="GC_malloc_kind_global" />
    <frame object="./demo" offset="0x1371" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</out-of-memory>

<initialized timestamp="Dec 25 12:58:25 2026" >
  <attribute name="pageSize" value="0x1000" />
  <system>
    <attribute name="physicalMemory" value="25273536512" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./demo" />
  </vmargs>
  <origin pid="21437" heap="3" uptimeus="0" />
  <process program="demo" parent="21427" run="21437-1798203505920731" epochus="1798203505921383" />
  <collector name="wrap">
    <setting name="GCTAP_WRAP" value="malloc_trim" />
  </collector>
  <format version="1" />
</initialized>

<sys id="1" timestamp="Dec 25 12:58:25 2026" intervalms="14.516">
  <time totalms="0.020" />
  <origin pid="21437" heap="3" uptimeus="14516" />
  <call name="malloc_trim" result="1" residentbefore="6918144" residentafter="6918144">
    <argument type="size" value="0" />
  </call>
  <usage residentbytes="6918144" userus="794" systemus="7441" gctapus="0" />
  <stack>
    <frame object="./demo" offset="0x137b" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</sys>

<sys id="2" timestamp="Dec 25 12:58:25 2026" intervalms="0.059">
  <time totalms="0.000" />
  <origin pid="21437" heap="3" uptimeus="14596" />
  <call name="malloc_trim" result="0" residentbefore="6918144" residentafter="6918144">
    <argument type="size" value="4096" />
  </call>
  <stack>
    <frame object="./demo" offset="0x1385" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</sys>

<initialized timestamp="Dec 25 12:58:25 2026" >
  <attribute name="pageSize" value="0x1000" />
  <system>
    <attribute name="physicalMemory" value="25273536512" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./demo" />
  </vmargs>
  <origin pid="21437" heap="4" uptimeus="0" />
  <process program="demo" parent="21427" run="21437-1798203505920731" epochus="1798203505936030" />
  <collector name="toy" version="1.0" />
  <format version="1" />
</initialized>

<lost timestamp="Dec 25 12:58:25 2026" stanzas="1">
  <origin pid="21437" heap="4" uptimeus="16" />
</lost>

<af type="tenured" id="1" timestamp="Dec 25 12:58:25 2026" intervalms="0.020">
  <minimum requested_bytes="16" />
  <tenured freebytes="100" totalbytes="1000" percent="10" />
  <gc type="global" id="1" totalid="1" intervalms="0.020">
    <timesms total="0.000" />
    <tenured freebytes="900" totalbytes="1000" percent="90" />
  </gc>
  <tenured freebytes="900" totalbytes="1000" percent="90" />
  <time totalms="0.000" />
  <origin pid="21437" heap="4" uptimeus="20" />
  <usage residentbytes="6926336" userus="915" systemus="7441" gctapus="10" />
  <stack>
    <frame object="./demo" offset="0x125d" />
    <frame object="./demo" offset="0x143b" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x2724a" />
    <frame object="/lib/x86_64-linux-gnu/libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./demo" offset="0x1161" />
  </stack>
</af>

<finished timestamp="Dec 25 12:58:25 2026">
  <origin pid="21437" heap="4" uptimeus="63" />
  <usage residentbytes="6926336" userus="956" systemus="7441" gctapus="51" />
</finished>

<finished timestamp="Dec 25 12:58:25 2026">
  <origin pid="21437" heap="3" uptimeus="14745" />
  <usage residentbytes="6922240" userus="993" systemus="7441" gctapus="79" />
</finished>

<finished timestamp="Dec 25 12:58:25 2026">
  <origin pid="21437" heap="2" uptimeus="5141" />
  <usage residentbytes="6922240" userus="1008" systemus="7441" gctapus="4408" />
</finished>

<finished timestamp="Dec 25 12:58:25 2026">
  <origin pid="21437" heap="1" uptimeus="14682" />
  <usage residentbytes="6922240" userus="1022" systemus="7441" gctapus="373" />
</finished>

</verbosegc>
