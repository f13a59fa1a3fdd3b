<?xml version="1.0" ?>

<verbosegc version="gctap-0.1.0">

<initialized timestamp="Dec 25 17:11:49 2026" >
  <attribute name="gcPolicy" value="generational mark-compact" />
  <attribute name="maxHeapSize" value="0x1000000" />
  <attribute name="initialHeapSize" value="0x100000" />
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
    <vmarg name="./mcheap-user" />
  </vmargs>
  <origin pid="25880" heap="1" uptimeus="0" />
  <process program="mcheap-user" parent="25838" run="25880-1798218709251532" epochus="1798218709251758" />
  <collector name="mcheap" version="0.1.0">
    <setting name="MCHEAP_MIN" value="1048576" />
    <setting name="MCHEAP_MAX" value="16777216" />
    <setting name="MCHEAP_MODE" value="generational" />
    <setting name="MCHEAP_STRESS" value="0" />
    <setting name="MCHEAP_VERIFY" value="1" />
  </collector>
  <format version="1" />
</initialized>

<af type="nursery" id="1" timestamp="Dec 25 17:11:49 2026" intervalms="0.767">
  <minimum requested_bytes="24" />
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006518" lastthreadname="mcheap-user" />
  <nursery freebytes="16" totalbytes="1048576" percent="0" />
  <tenured freebytes="0" totalbytes="0" percent="0" >
    <soa freebytes="0" totalbytes="0" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="33" allocbytes="1048832" requestedbytes="1048560" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="scavenger" id="1" totalid="1" intervalms="0.767">
    <flipped objectcount="292" bytes="7008" />
    <tenured objectcount="0" bytes="0" />
    <nursery freebytes="1041568" totalbytes="1048576" percent="99" />
    <tenured freebytes="0" totalbytes="0" percent="0" >
      <soa freebytes="0" totalbytes="0" percent="0" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
    <time totalms="0.830" />
  </gc>
  <nursery freebytes="1041544" totalbytes="1048576" percent="99" />
  <tenured freebytes="0" totalbytes="0" percent="0" >
    <soa freebytes="0" totalbytes="0" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.834" />
  <origin pid="25880" heap="1" uptimeus="767" />
  <allocated bytes="1048560" />
  <usage residentbytes="2887680" userus="4339" systemus="0" gctapus="177" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x6d1c" />
    <frame object="./libmcheap.so.0" offset="0x4a83" />
    <frame object="./libmcheap.so.0" offset="0x39e4" />
    <frame object="./libmcheap.so.0" offset="0x3b3a" symbol="mc_alloc_array" />
    <frame object="./mcheap-user" offset="0x136d" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./mcheap-user" offset="0x1891" />
  </stack>
</af>

<af type="nursery" id="2" timestamp="Dec 25 17:11:49 2026" intervalms="0.365">
  <minimum requested_bytes="24" />
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006518" lastthreadname="mcheap-user" />
  <nursery freebytes="16" totalbytes="1048576" percent="0" />
  <tenured freebytes="0" totalbytes="0" percent="0" >
    <soa freebytes="0" totalbytes="0" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="32" allocbytes="1041816" requestedbytes="1041552" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="scavenger" id="2" totalid="2" intervalms="0.369">
    <flipped objectcount="289" bytes="6936" />
    <tenured objectcount="292" bytes="7008" />
    <nursery freebytes="1034632" totalbytes="1041568" percent="99" />
    <tenured freebytes="0" totalbytes="7008" percent="0" >
      <soa freebytes="0" totalbytes="7008" percent="0" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
    <time totalms="0.826" />
  </gc>
  <nursery freebytes="1034608" totalbytes="1041568" percent="99" />
  <tenured freebytes="0" totalbytes="7008" percent="0" >
    <soa freebytes="0" totalbytes="7008" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.827" />
  <origin pid="25880" heap="1" uptimeus="1966" />
  <allocated bytes="1041552" />
  <usage residentbytes="2953216" userus="5476" systemus="0" gctapus="336" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x6d1c" />
    <frame object="./libmcheap.so.0" offset="0x4a83" />
    <frame object="./libmcheap.so.0" offset="0x39e4" />
    <frame object="./libmcheap.so.0" offset="0x3b3a" symbol="mc_alloc_array" />
    <frame object="./mcheap-user" offset="0x136d" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./mcheap-user" offset="0x1891" />
  </stack>
</af>

<af type="nursery" id="3" timestamp="Dec 25 17:11:49 2026" intervalms="0.179">
  <minimum requested_bytes="24" />
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006518" lastthreadname="mcheap-user" />
  <nursery freebytes="16" totalbytes="1041568" percent="0" />
  <tenured freebytes="0" totalbytes="7008" percent="0" >
    <soa freebytes="0" totalbytes="7008" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="32" allocbytes="1034880" requestedbytes="1034616" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="scavenger" id="3" totalid="3" intervalms="0.181">
    <flipped objectcount="287" bytes="6888" />
    <tenured objectcount="289" bytes="6936" />
    <nursery freebytes="1027744" totalbytes="1034632" percent="99" />
    <tenured freebytes="0" totalbytes="13944" percent="0" >
      <soa freebytes="0" totalbytes="13944" percent="0" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
    <time totalms="0.990" />
  </gc>
  <nursery freebytes="1027720" totalbytes="1034632" percent="99" />
  <tenured freebytes="0" totalbytes="13944" percent="0" >
    <soa freebytes="0" totalbytes="13944" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.992" />
  <origin pid="25880" heap="1" uptimeus="2974" />
  <allocated bytes="1034616" />
  <usage residentbytes="2953216" userus="6645" systemus="0" gctapus="416" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x6d1c" />
    <frame object="./libmcheap.so.0" offset="0x4a83" />
    <frame object="./libmcheap.so.0" offset="0x39e4" />
    <frame object="./libmcheap.so.0" offset="0x3b3a" symbol="mc_alloc_array" />
    <frame object="./mcheap-user" offset="0x136d" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./mcheap-user" offset="0x1891" />
  </stack>
</af>

<sys id="1" timestamp="Dec 25 17:11:49 2026" intervalms="4.083">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006518" lastthreadname="mcheap-user" />
  <nursery freebytes="552424" totalbytes="1034632" percent="53" />
  <tenured freebytes="0" totalbytes="13944" percent="0" >
    <soa freebytes="0" totalbytes="13944" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="15" allocbytes="491520" requestedbytes="475320" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="1" totalid="4" intervalms="4.083">
    <compaction movecount="133" movebytes="3216" reason="forced gc with compaction" />
    <timesms mark="0.008" sweep="0.000" compact="0.006" total="0.343" />
    <nursery freebytes="1024528" totalbytes="1024528" percent="100" />
    <tenured freebytes="0" totalbytes="24048" percent="0" >
      <soa freebytes="0" totalbytes="24048" percent="0" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <nursery freebytes="1024528" totalbytes="1024528" percent="100" />
  <tenured freebytes="0" totalbytes="24048" percent="0" >
    <soa freebytes="0" totalbytes="24048" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.343" />
  <origin pid="25880" heap="1" uptimeus="4083" />
  <allocated bytes="475320" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x6d1c" />
    <frame object="./libmcheap.so.0" offset="0x4a83" />
    <frame object="./libmcheap.so.0" offset="0x4bdc" />
    <frame object="./mcheap-user" offset="0x1430" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./mcheap-user" offset="0x1891" />
  </stack>
</sys>

<sys id="2" timestamp="Dec 25 17:11:49 2026" intervalms="0.043">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006518" lastthreadname="mcheap-user" />
  <nursery freebytes="1024504" totalbytes="1024528" percent="99" />
  <tenured freebytes="0" totalbytes="24048" percent="0" >
    <soa freebytes="0" totalbytes="24048" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="1" allocbytes="32768" requestedbytes="24" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="scavenger" id="4" totalid="5" intervalms="0.504">
    <flipped objectcount="1" bytes="24" />
    <tenured objectcount="0" bytes="0" />
    <nursery freebytes="1024504" totalbytes="1024528" percent="99" />
    <tenured freebytes="0" totalbytes="24048" percent="0" >
      <soa freebytes="0" totalbytes="24048" percent="0" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
    <time totalms="0.038" />
  </gc>
  <nursery freebytes="1024504" totalbytes="1024528" percent="99" />
  <tenured freebytes="0" totalbytes="24048" percent="0" >
    <soa freebytes="0" totalbytes="24048" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.039" />
  <origin pid="25880" heap="1" uptimeus="4469" />
  <allocated bytes="24" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x6d1c" />
    <frame object="./libmcheap.so.0" offset="0x4a83" />
    <frame object="./libmcheap.so.0" offset="0x4bdc" />
    <frame object="./mcheap-user" offset="0x1472" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./mcheap-user" offset="0x1891" />
  </stack>
</sys>

<sys id="3" timestamp="Dec 25 17:11:49 2026" intervalms="0.019">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006518" lastthreadname="mcheap-user" />
  <nursery freebytes="1024480" totalbytes="1024528" percent="99" />
  <tenured freebytes="0" totalbytes="24048" percent="0" >
    <soa freebytes="0" totalbytes="24048" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="1" allocbytes="32768" requestedbytes="24" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="2" totalid="6" intervalms="0.102">
    <compaction movecount="0" movebytes="0" reason="forced gc with compaction" />
    <timesms mark="0.007" sweep="0.000" compact="0.002" total="0.044" />
    <nursery freebytes="1024480" totalbytes="1024480" percent="100" />
    <tenured freebytes="72" totalbytes="24096" percent="0" >
      <soa freebytes="72" totalbytes="24096" percent="0" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <nursery freebytes="1024480" totalbytes="1024480" percent="100" />
  <tenured freebytes="72" totalbytes="24096" percent="0" >
    <soa freebytes="72" totalbytes="24096" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.044" />
  <origin pid="25880" heap="1" uptimeus="4528" />
  <allocated bytes="24" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x6d1c" />
    <frame object="./libmcheap.so.0" offset="0x4a83" />
    <frame object="./libmcheap.so.0" offset="0x4bdc" />
    <frame object="./mcheap-user" offset="0x14d7" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./mcheap-user" offset="0x1891" />
  </stack>
</sys>

<sys id="4" timestamp="Dec 25 17:11:49 2026" intervalms="0.015">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006518" lastthreadname="mcheap-user" />
  <nursery freebytes="1024432" totalbytes="1024480" percent="99" />
  <tenured freebytes="72" totalbytes="24096" percent="0" >
    <soa freebytes="72" totalbytes="24096" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="1" allocbytes="32768" requestedbytes="48" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="3" totalid="7" intervalms="0.016">
    <compaction movecount="2" movebytes="48" reason="forced gc with compaction" />
    <finalization objectsqueued="1" />
    <timesms mark="0.007" sweep="0.000" compact="0.000" total="0.043" />
    <refs_cleared weak="1" />
    <nursery freebytes="1024528" totalbytes="1024528" percent="100" />
    <tenured freebytes="0" totalbytes="24048" percent="0" >
      <soa freebytes="0" totalbytes="24048" percent="0" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <nursery freebytes="1024528" totalbytes="1024528" percent="100" />
  <tenured freebytes="0" totalbytes="24048" percent="0" >
    <soa freebytes="0" totalbytes="24048" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.043" />
  <origin pid="25880" heap="1" uptimeus="4588" />
  <allocated bytes="48" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x6d1c" />
    <frame object="./libmcheap.so.0" offset="0x4a83" />
    <frame object="./libmcheap.so.0" offset="0x4bdc" />
    <frame object="./mcheap-user" offset="0x159d" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./mcheap-user" offset="0x1891" />
  </stack>
</sys>

<out-of-memory timestamp="Dec 25 17:11:49 2026" requested_bytes="67108880">
  <origin pid="25880" heap="1" uptimeus="4642" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x6df2" />
    <frame object="./libmcheap.so.0" offset="0x3a0a" />
    <frame object="./libmcheap.so.0" offset="0x3c88" symbol="mc_alloc_bytes" />
    <frame object="./mcheap-user" offset="0x15de" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./mcheap-user" offset="0x1891" />
  </stack>
</out-of-memory>

<sys id="5" timestamp="Dec 25 17:11:49 2026" intervalms="0.020">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006518" lastthreadname="mcheap-user" />
  <nursery freebytes="1024528" totalbytes="1024528" percent="100" />
  <tenured freebytes="0" totalbytes="24048" percent="0" >
    <soa freebytes="0" totalbytes="24048" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="0" allocbytes="0" requestedbytes="0" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="4" totalid="8" intervalms="0.020">
    <compaction movecount="0" movebytes="0" reason="forced gc with compaction" />
    <timesms mark="0.007" sweep="0.000" compact="0.000" total="0.041" />
    <nursery freebytes="1024576" totalbytes="1024576" percent="100" />
    <tenured freebytes="0" totalbytes="24000" percent="0" >
      <soa freebytes="0" totalbytes="24000" percent="0" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <nursery freebytes="1024576" totalbytes="1024576" percent="100" />
  <tenured freebytes="0" totalbytes="24000" percent="0" >
    <soa freebytes="0" totalbytes="24000" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.041" />
  <origin pid="25880" heap="1" uptimeus="4652" />
  <allocated bytes="0" />
  <stack>
    <frame object="./libmcheap.so.0" offset="0x6d1c" />
    <frame object="./libmcheap.so.0" offset="0x4a83" />
    <frame object="./libmcheap.so.0" offset="0x4bdc" />
    <frame object="./mcheap-user" offset="0x15ef" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./mcheap-user" offset="0x1891" />
  </stack>
</sys>

<finished timestamp="Dec 25 17:11:49 2026">
  <origin pid="25880" heap="1" uptimeus="4710" />
  <usage residentbytes="2961408" userus="7379" systemus="0" gctapus="563" />
</finished>

</verbosegc>
