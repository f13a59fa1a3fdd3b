<?xml version="1.0" ?>

<verbosegc version="gctap-0.1.0">

<initialized timestamp="Dec 25 17:11:49 2026" >
  <attribute name="gcPolicy" value="mark-compact" />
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
  <origin pid="25881" heap="1" uptimeus="0" />
  <process program="mcheap-user" parent="25838" run="25881-1798218709260828" epochus="1798218709261336" />
  <collector name="mcheap" version="0.1.0">
    <setting name="MCHEAP_MIN" value="1048576" />
    <setting name="MCHEAP_MAX" value="16777216" />
    <setting name="MCHEAP_MODE" value="full" />
    <setting name="MCHEAP_STRESS" value="0" />
    <setting name="MCHEAP_VERIFY" value="1" />
  </collector>
  <format version="1" />
</initialized>

<af type="tenured" id="1" timestamp="Dec 25 17:11:49 2026" intervalms="1.347">
  <minimum requested_bytes="24" />
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006519" lastthreadname="mcheap-user" />
  <tenured freebytes="16" totalbytes="1048576" percent="0" >
    <soa freebytes="16" totalbytes="1048576" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="33" allocbytes="1048832" requestedbytes="1048560" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="1" totalid="1" intervalms="1.348">
    <compaction movecount="291" movebytes="6984" reason="compact to meet allocation" />
    <timesms mark="0.018" sweep="0.000" compact="0.090" total="1.715" />
    <tenured freebytes="1041568" totalbytes="1048576" percent="99" >
      <soa freebytes="1041568" totalbytes="1048576" percent="99" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <tenured freebytes="1041544" totalbytes="1048576" percent="99" >
    <soa freebytes="1041544" totalbytes="1048576" percent="99" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="1.722" />
  <origin pid="25881" heap="1" uptimeus="1347" />
  <allocated bytes="1048560" />
  <usage residentbytes="3026944" userus="7099" systemus="0" gctapus="341" />
</af>

<af type="tenured" id="2" timestamp="Dec 25 17:11:49 2026" intervalms="0.425">
  <minimum requested_bytes="24" />
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006519" lastthreadname="mcheap-user" />
  <tenured freebytes="16" totalbytes="1048576" percent="0" >
    <soa freebytes="16" totalbytes="1048576" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="32" allocbytes="1041816" requestedbytes="1041552" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="2" totalid="2" intervalms="0.432">
    <compaction movecount="289" movebytes="6936" reason="compact to meet allocation" />
    <timesms mark="0.037" sweep="0.000" compact="0.030" total="1.644" />
    <tenured freebytes="1034632" totalbytes="1048576" percent="98" >
      <soa freebytes="1034632" totalbytes="1048576" percent="98" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <tenured freebytes="1034608" totalbytes="1048576" percent="98" >
    <soa freebytes="1034608" totalbytes="1048576" percent="98" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="1.648" />
  <origin pid="25881" heap="1" uptimeus="3496" />
  <allocated bytes="1041552" />
  <usage residentbytes="3043328" userus="9122" systemus="0" gctapus="467" />
</af>

<af type="tenured" id="3" timestamp="Dec 25 17:11:49 2026" intervalms="0.240">
  <minimum requested_bytes="24" />
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006519" lastthreadname="mcheap-user" />
  <tenured freebytes="16" totalbytes="1048576" percent="0" >
    <soa freebytes="16" totalbytes="1048576" percent="0" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="32" allocbytes="1034880" requestedbytes="1034616" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="3" totalid="3" intervalms="0.244">
    <compaction movecount="287" movebytes="6888" reason="compact to meet allocation" />
    <timesms mark="0.017" sweep="0.000" compact="0.019" total="1.133" />
    <tenured freebytes="1027744" totalbytes="1048576" percent="98" >
      <soa freebytes="1027744" totalbytes="1048576" percent="98" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <tenured freebytes="1027720" totalbytes="1048576" percent="98" >
    <soa freebytes="1027720" totalbytes="1048576" percent="98" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="1.135" />
  <origin pid="25881" heap="1" uptimeus="5384" />
  <allocated bytes="1034616" />
  <usage residentbytes="3043328" userus="10489" systemus="0" gctapus="538" />
</af>

<sys id="1" timestamp="Dec 25 17:11:49 2026" intervalms="6.713">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006519" lastthreadname="mcheap-user" />
  <tenured freebytes="552424" totalbytes="1048576" percent="52" >
    <soa freebytes="552424" totalbytes="1048576" percent="52" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="15" allocbytes="491520" requestedbytes="475320" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="4" totalid="4" intervalms="0.195">
    <compaction movecount="133" movebytes="3216" reason="forced gc with compaction" />
    <timesms mark="0.012" sweep="0.000" compact="0.010" total="0.463" />
    <tenured freebytes="1024528" totalbytes="1048576" percent="97" >
      <soa freebytes="1024528" totalbytes="1048576" percent="97" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <tenured freebytes="1024528" totalbytes="1048576" percent="97" >
    <soa freebytes="1024528" totalbytes="1048576" percent="97" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.465" />
  <origin pid="25881" heap="1" uptimeus="6713" />
  <allocated bytes="475320" />
</sys>

<sys id="2" timestamp="Dec 25 17:11:49 2026" intervalms="0.028">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006519" lastthreadname="mcheap-user" />
  <tenured freebytes="1024504" totalbytes="1048576" percent="97" >
    <soa freebytes="1024504" totalbytes="1048576" percent="97" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="1" allocbytes="32768" requestedbytes="24" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="5" totalid="5" intervalms="0.029">
    <compaction movecount="0" movebytes="0" reason="forced gc with compaction" />
    <timesms mark="0.009" sweep="0.000" compact="0.001" total="0.064" />
    <tenured freebytes="1024504" totalbytes="1048576" percent="97" >
      <soa freebytes="1024504" totalbytes="1048576" percent="97" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <tenured freebytes="1024504" totalbytes="1048576" percent="97" >
    <soa freebytes="1024504" totalbytes="1048576" percent="97" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.064" />
  <origin pid="25881" heap="1" uptimeus="7207" />
  <allocated bytes="24" />
</sys>

<sys id="3" timestamp="Dec 25 17:11:49 2026" intervalms="0.020">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006519" lastthreadname="mcheap-user" />
  <tenured freebytes="1024480" totalbytes="1048576" percent="97" >
    <soa freebytes="1024480" totalbytes="1048576" percent="97" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="1" allocbytes="32768" requestedbytes="24" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="6" totalid="6" intervalms="0.020">
    <compaction movecount="0" movebytes="0" reason="forced gc with compaction" />
    <timesms mark="0.011" sweep="0.000" compact="0.003" total="0.064" />
    <tenured freebytes="1024552" totalbytes="1048576" percent="97" >
      <soa freebytes="1024552" totalbytes="1048576" percent="97" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <tenured freebytes="1024552" totalbytes="1048576" percent="97" >
    <soa freebytes="1024552" totalbytes="1048576" percent="97" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.064" />
  <origin pid="25881" heap="1" uptimeus="7291" />
  <allocated bytes="24" />
</sys>

<sys id="4" timestamp="Dec 25 17:11:49 2026" intervalms="0.029">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006519" lastthreadname="mcheap-user" />
  <tenured freebytes="1024504" totalbytes="1048576" percent="97" >
    <soa freebytes="1024504" totalbytes="1048576" percent="97" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="1" allocbytes="32768" requestedbytes="48" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="7" totalid="7" intervalms="0.029">
    <compaction movecount="2" movebytes="48" reason="forced gc with compaction" />
    <finalization objectsqueued="1" />
    <timesms mark="0.010" sweep="0.000" compact="0.001" total="0.063" />
    <refs_cleared weak="1" />
    <tenured freebytes="1024528" totalbytes="1048576" percent="97" >
      <soa freebytes="1024528" totalbytes="1048576" percent="97" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <tenured freebytes="1024528" totalbytes="1048576" percent="97" >
    <soa freebytes="1024528" totalbytes="1048576" percent="97" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.064" />
  <origin pid="25881" heap="1" uptimeus="7386" />
  <allocated bytes="48" />
</sys>

<out-of-memory timestamp="Dec 25 17:11:49 2026" requested_bytes="67108880">
  <origin pid="25881" heap="1" uptimeus="7454" />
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

<sys id="5" timestamp="Dec 25 17:11:49 2026" intervalms="0.052">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadtid="0x0000000000006519" lastthreadname="mcheap-user" />
  <tenured freebytes="1024528" totalbytes="1048576" percent="97" >
    <soa freebytes="1024528" totalbytes="1048576" percent="97" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="0" allocbytes="0" requestedbytes="0" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="8" totalid="8" intervalms="0.052">
    <compaction movecount="0" movebytes="0" reason="forced gc with compaction" />
    <timesms mark="0.009" sweep="0.000" compact="0.000" total="0.060" />
    <tenured freebytes="1024576" totalbytes="1048576" percent="97" >
      <soa freebytes="1024576" totalbytes="1048576" percent="97" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <tenured freebytes="1024576" totalbytes="1048576" percent="97" >
    <soa freebytes="1024576" totalbytes="1048576" percent="97" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.060" />
  <origin pid="25881" heap="1" uptimeus="7503" />
  <allocated bytes="0" />
  <usage residentbytes="3043328" userus="11521" systemus="0" gctapus="729" />
</sys>

<finished timestamp="Dec 25 17:11:49 2026">
  <origin pid="25881" heap="1" uptimeus="7593" />
  <usage residentbytes="3043328" userus="11540" systemus="0" gctapus="753" />
</finished>

</verbosegc>
