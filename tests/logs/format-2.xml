<?xml version="1.0" ?>

<verbosegc version="gctap-0.1.0">

<initialized timestamp="Dec 25 17:26:16 2026" >
  <attribute name="pageSize" value="0x1000" />
  <system>
    <attribute name="physicalMemory" value="17179869184" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./sliced-reporter" />
  </vmargs>
  <origin pid="24830" heap="1" uptimeus="0" />
  <process program="sliced-reporter" parent="24515" run="24830-1798219576533760" epochus="1798219576533915" />
  <collector name="sliced" version="1.0" />
  <format version="2" />
</initialized>

<af type="tenured" id="1" timestamp="Dec 25 17:26:16 2026" intervalms="0.172">
  <tenured freebytes="3067904" totalbytes="4194304" percent="73" />
  <gc type="global" id="1" totalid="1" intervalms="0.172">
    <timesms total="2.239" />
    <tenured freebytes="3160064" totalbytes="4194304" percent="75" />
  </gc>
  <tenured freebytes="3160064" totalbytes="4194304" percent="75" />
  <time totalms="2.239" />
  <origin pid="24830" heap="1" uptimeus="172" />
  <pause cause="allocation" collections="partial" startns="172151" ns="2239493">
    <phase name="scavenge" ns="2238144" />
  </pause>
  <allocated bytes="102400" objects="100" />
  <promoted bytes="10240" objects="10" />
  <objects after="1010" />
  <usage residentbytes="1753088" userus="2505" systemus="0" gctapus="163" />
</af>

<af type="tenured" id="2" timestamp="Dec 25 17:26:16 2026" intervalms="0.082">
  <tenured freebytes="2043904" totalbytes="4194304" percent="48" />
  <gc type="global" id="2" totalid="2" intervalms="0.082">
    <timesms total="0.272" />
    <tenured freebytes="2136064" totalbytes="4194304" percent="50" />
  </gc>
  <tenured freebytes="2136064" totalbytes="4194304" percent="50" />
  <time totalms="0.272" />
  <origin pid="24830" heap="1" uptimeus="2493" />
  <pause cause="allocation" collections="partial" startns="2493955" ns="272806">
    <phase name="scavenge" ns="271847" />
  </pause>
  <allocated bytes="102400" objects="100" />
  <promoted bytes="10240" objects="10" />
  <objects after="2010" />
</af>

<af type="tenured" id="3" timestamp="Dec 25 17:26:16 2026" intervalms="0.018">
  <tenured freebytes="2033664" totalbytes="4194304" percent="48" />
  <gc type="global" id="3" totalid="3" intervalms="0.018">
    <timesms total="0.069" />
    <tenured freebytes="2033664" totalbytes="4194304" percent="48" />
  </gc>
  <tenured freebytes="2033664" totalbytes="4194304" percent="48" />
  <time totalms="0.069" />
  <origin pid="24830" heap="1" uptimeus="2785" />
  <pause cause="runtime" collections="slice" startns="2785351" ns="69183">
    <phase name="roots" ns="68789" />
  </pause>
  <allocated bytes="102400" objects="100" />
  <objects after="2110" />
</af>

<af type="tenured" id="4" timestamp="Dec 25 17:26:16 2026" intervalms="0.005">
  <tenured freebytes="1931264" totalbytes="4194304" percent="46" />
  <gc type="global" id="4" totalid="4" intervalms="0.005">
    <timesms mark="0.064" total="0.064" />
    <tenured freebytes="1931264" totalbytes="4194304" percent="46" />
  </gc>
  <tenured freebytes="1931264" totalbytes="4194304" percent="46" />
  <time totalms="0.064" />
  <origin pid="24830" heap="1" uptimeus="2859" />
  <pause cause="allocation" collections="slice" startns="2859796" ns="64690">
    <phase name="mark" ns="64412" />
  </pause>
  <allocated bytes="102400" objects="100" />
  <concurrent ns="250000" />
  <objects after="2210" />
</af>

<af type="tenured" id="5" timestamp="Dec 25 17:26:16 2026" intervalms="0.004">
  <tenured freebytes="1828864" totalbytes="4194304" percent="43" />
  <gc type="global" id="5" totalid="5" intervalms="0.004">
    <timesms sweep="0.069" total="0.070" />
    <tenured freebytes="3579904" totalbytes="4194304" percent="85" />
  </gc>
  <tenured freebytes="3579904" totalbytes="4194304" percent="85" />
  <time totalms="0.070" />
  <origin pid="24830" heap="1" uptimeus="2928" />
  <pause cause="allocation" collections="full" startns="2928846" ns="70086">
    <phase name="sweep" ns="69760" />
  </pause>
  <allocated bytes="102400" objects="100" />
  <objects after="600" />
</af>

<sys id="1" timestamp="Dec 25 17:26:16 2026" intervalms="3.021">
  <tenured freebytes="3477504" totalbytes="4194304" percent="82" />
  <gc type="global" id="6" totalid="6" intervalms="0.022">
    <timesms mark="0.090" total="0.090" />
    <tenured freebytes="3631104" totalbytes="4194304" percent="86" />
  </gc>
  <tenured freebytes="3631104" totalbytes="4194304" percent="86" />
  <time totalms="0.090" />
  <origin pid="24830" heap="1" uptimeus="3021" />
  <pause cause="explicit" collections="full" startns="3021542" ns="90992">
    <phase name="mark" ns="90601" />
  </pause>
  <allocated bytes="102400" objects="100" />
  <objects after="550" />
</sys>

<af type="tenured" id="6" timestamp="Dec 25 17:26:16 2026" intervalms="0.120">
  <tenured freebytes="3528704" totalbytes="4194304" percent="84" />
  <gc type="global" id="7" totalid="7" intervalms="0.006">
    <timesms total="5.741" />
    <tenured freebytes="3682304" totalbytes="4194304" percent="87" />
  </gc>
  <tenured freebytes="3682304" totalbytes="4194304" percent="87" />
  <time totalms="5.741" />
  <origin pid="24830" heap="1" uptimeus="3119" />
  <pause cause="finalizers" collections="full" startns="3119288" ns="5741370">
    <phase name="finalize" ns="5731770" />
  </pause>
  <allocated bytes="102400" objects="100" />
  <objects after="500" />
  <usage residentbytes="1888256" userus="2787" systemus="0" gctapus="300" />
</af>

<table timestamp="Dec 25 17:26:16 2026" name="types">
  <origin pid="24830" heap="1" uptimeus="8852" />
  <row name="Order" objects="400" bytes="409600" />
  <row name="Line" objects="100" bytes="102400" />
</table>

<finished timestamp="Dec 25 17:26:16 2026">
  <origin pid="24830" heap="1" uptimeus="8932" />
  <usage residentbytes="1888256" userus="2828" systemus="0" gctapus="370" />
</finished>

<initialized timestamp="Dec 25 17:26:16 2026" >
  <attribute name="pageSize" value="0x1000" />
  <system>
    <attribute name="physicalMemory" value="17179869184" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./sliced-reporter" />
    <vmarg name="objects" />
  </vmargs>
  <origin pid="24831" heap="1" uptimeus="0" />
  <process program="sliced-reporter" parent="24515" run="24831-1798219576549690" epochus="1798219576549865" />
  <collector name="sliced" version="1.0" />
  <format version="2" />
</initialized>

<af type="tenured" id="1" timestamp="Dec 25 17:26:16 2026" intervalms="2.710">
  <gc type="global" id="1" totalid="1" intervalms="2.710">
    <timesms total="5.118" />
  </gc>
  <time totalms="5.118" />
  <origin pid="24831" heap="1" uptimeus="2710" />
  <pause cause="finalizers" collections="full" startns="2710538" ns="5118013">
    <phase name="finalize" ns="5110432" />
  </pause>
  <allocated objects="100" />
  <objects after="500" />
  <usage residentbytes="1998848" userus="3131" systemus="0" gctapus="188" />
</af>

<table timestamp="Dec 25 17:26:16 2026" name="types">
  <origin pid="24831" heap="1" uptimeus="7821" />
  <row name="Order" objects="400" />
  <row name="Line" objects="100" />
</table>

<short-pauses id="1" timestamp="Dec 25 17:26:16 2026" belowns="4000000">
  <origin pid="24831" heap="1" uptimeus="203" />
  <sum cause="allocation" collections="partial" count="2" startns="203846" laststartns="2323503" endns="2402973" ns="2195195" minns="79470" maxns="2115725">
    <phase name="scavenge" ns="2193195" />
    <durations fromns="65536" belowns="81920" count="1" />
    <durations fromns="2097152" belowns="2621440" count="1" />
    <allocated objects="200" />
    <promoted objects="20" />
    <objects after="2010" peak="2010" />
  </sum>
  <sum cause="runtime" collections="slice" count="1" startns="2403819" laststartns="2403819" endns="2496466" ns="92647" minns="92647" maxns="92647">
    <phase name="roots" ns="92358" />
    <durations fromns="81920" belowns="98304" count="1" />
    <allocated objects="100" />
    <objects after="2110" peak="2110" />
  </sum>
  <sum cause="allocation" collections="slice" count="1" startns="2497319" laststartns="2497319" endns="2567043" ns="69724" minns="69724" maxns="69724">
    <phase name="mark" ns="69473" />
    <durations fromns="65536" belowns="81920" count="1" />
    <allocated objects="100" />
    <concurrent ns="250000" />
    <objects after="2210" peak="2210" />
  </sum>
  <sum cause="allocation" collections="full" count="1" startns="2574951" laststartns="2574951" endns="2640160" ns="65209" minns="65209" maxns="65209">
    <phase name="sweep" ns="64978" />
    <durations fromns="57344" belowns="65536" count="1" />
    <allocated objects="100" />
    <objects after="600" peak="600" />
  </sum>
  <sum cause="explicit" collections="full" count="1" startns="2640590" laststartns="2640590" endns="2710046" ns="69456" minns="69456" maxns="69456">
    <phase name="mark" ns="69283" />
    <durations fromns="65536" belowns="81920" count="1" />
    <allocated objects="100" />
    <objects after="550" peak="550" />
  </sum>
  <usage residentbytes="1998848" userus="3169" systemus="0" gctapus="317" />
</short-pauses>

<finished timestamp="Dec 25 17:26:16 2026">
  <origin pid="24831" heap="1" uptimeus="7946" />
  <usage residentbytes="1998848" userus="3169" systemus="0" gctapus="317" />
</finished>

<initialized timestamp="Dec 25 17:26:16 2026" >
  <attribute name="gcPolicy" value="generational mark-compact" />
  <attribute name="maxHeapSize" value="0x400000" />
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
    <vmarg name="./mcheap-stand-in" />
  </vmargs>
  <origin pid="24832" heap="1" uptimeus="0" />
  <process program="mcheap-stand-in" parent="24515" run="24832-1798219576561193" epochus="1798219576561341" />
  <collector name="mcheap" version="0.1.0">
    <setting name="MCHEAP_MIN" value="1048576" />
    <setting name="MCHEAP_MAX" value="4194304" />
    <setting name="MCHEAP_MODE" value="generational" />
    <setting name="MCHEAP_STRESS" value="0" />
    <setting name="MCHEAP_VERIFY" value="0" />
  </collector>
  <format version="2" />
</initialized>

<af type="nursery" id="1" timestamp="Dec 25 17:26:16 2026" intervalms="0.181">
  <minimum requested_bytes="24" />
  <time exclusiveaccessms="0.002" meanexclusiveaccessms="0.000" threads="3" lastthreadname="worker" />
  <nursery freebytes="0" totalbytes="524288" percent="0" />
  <tenured freebytes="524288" totalbytes="524288" percent="100" >
    <soa freebytes="524288" totalbytes="524288" percent="100" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="16" allocbytes="524288" requestedbytes="512000" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="scavenger" id="1" totalid="1" intervalms="0.193">
    <flipped objectcount="64" bytes="65536" />
    <tenured objectcount="128" bytes="131072" />
    <nursery freebytes="458752" totalbytes="524288" percent="87" />
    <tenured freebytes="393216" totalbytes="524288" percent="75" >
      <soa freebytes="393216" totalbytes="524288" percent="75" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
    <time totalms="0.027" />
  </gc>
  <nursery freebytes="458752" totalbytes="524288" percent="87" />
  <tenured freebytes="393216" totalbytes="524288" percent="75" >
    <soa freebytes="393216" totalbytes="524288" percent="75" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.050" />
  <origin pid="24832" heap="1" uptimeus="181" />
  <pause cause="nursery" collections="partial" startns="181741" ns="50019" stoppingns="2000">
    <phase name="scavenge" ns="27167" />
  </pause>
  <allocated bytes="512000" />
  <promoted bytes="131072" objects="128" />
  <usage residentbytes="1908736" userus="2074" systemus="0" gctapus="163" />
</af>

<sys id="1" timestamp="Dec 25 17:26:16 2026" intervalms="1.751">
  <time exclusiveaccessms="0.000" meanexclusiveaccessms="0.000" threads="0" lastthreadname="main" />
  <nursery freebytes="458752" totalbytes="524288" percent="87" />
  <tenured freebytes="393216" totalbytes="524288" percent="75" >
    <soa freebytes="393216" totalbytes="524288" percent="75" />
    <loa freebytes="0" totalbytes="0" percent="0" />
    <tlh alloccount="0" allocbytes="0" requestedbytes="0" />
    <nontlh alloccount="0" allocbytes="0" />
  </tenured>
  <gc type="global" id="1" totalid="2" intervalms="1.759">
    <compaction movecount="50" movebytes="51200" reason="forced gc with compaction" />
    <expansion type="tenured" amount="1048576" newsize="2097152" timetaken="0.001" reason="insufficient free space following gc" />
    <timesms mark="0.009" sweep="0.008" compact="0.010" total="0.107" />
    <refs_cleared weak="7" />
    <nursery freebytes="524288" totalbytes="524288" percent="100" />
    <tenured freebytes="1470464" totalbytes="1572864" percent="93" >
      <soa freebytes="1470464" totalbytes="1572864" percent="93" />
      <loa freebytes="0" totalbytes="0" percent="0" />
    </tenured>
  </gc>
  <nursery freebytes="524288" totalbytes="524288" percent="100" />
  <tenured freebytes="1470464" totalbytes="1572864" percent="93" >
    <soa freebytes="1470464" totalbytes="1572864" percent="93" />
    <loa freebytes="0" totalbytes="0" percent="0" />
  </tenured>
  <time totalms="0.128" />
  <origin pid="24832" heap="1" uptimeus="1751" />
  <pause cause="explicit" collections="full" startns="1751996" ns="128928" stoppingns="0">
    <phase name="mark" ns="9188" />
    <phase name="sweep" ns="8024" />
    <phase name="compact" ns="10961" />
  </pause>
  <allocated bytes="0" />
  <usage residentbytes="2019328" userus="2074" systemus="297" gctapus="1584" />
</sys>

<out-of-memory timestamp="Dec 25 17:26:16 2026" requested_bytes="8388608">
  <origin pid="24832" heap="1" uptimeus="1938" />
  <stack>
    <frame object="./mcheap-stand-in" offset="0x1fd5" />
    <frame object="./mcheap-stand-in" offset="0x1d00" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./mcheap-stand-in" offset="0x1de1" />
  </stack>
</out-of-memory>

<finished timestamp="Dec 25 17:26:16 2026">
  <origin pid="24832" heap="1" uptimeus="2001" />
  <usage residentbytes="2097152" userus="2074" systemus="400" gctapus="1686" />
</finished>

<initialized timestamp="Dec 25 17:26:16 2026" >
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
    <vmarg name="./cycles" />
  </vmargs>
  <origin pid="24833" heap="1" uptimeus="0" />
  <process program="cycles" parent="24515" run="24833-1798219576568191" epochus="1798219576568828" />
  <collector name="libgc" version="8.2.2">
    <setting name="GC_INITIAL_HEAP_SIZE" value="65536" />
    <setting name="GC_FREE_SPACE_DIVISOR" value="3" />
    <setting name="GC_MARKERS" value="1" />
    <setting name="GC_ALL_INTERIOR_POINTERS" value="1" />
    <setting name="GC_ENABLE_INCREMENTAL" value="0" />
    <setting name="GCTAP_LIVE" value="exact" />
  </collector>
  <format version="2" />
</initialized>

<af type="tenured" id="1" timestamp="Dec 25 17:26:16 2026" intervalms="0.241">
  <time exclusiveaccessms="0.001" threads="0" />
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <gc type="global" id="1" totalid="1" intervalms="0.241">
    <timesms mark="0.039" sweep="0.005" total="0.060" />
    <tenured freebytes="65536" totalbytes="65536" percent="100" />
  </gc>
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <time totalms="0.060" />
  <origin pid="24833" heap="1" uptimeus="241" />
  <pause cause="runtime" reason="start-up" collections="full" startns="241861" ns="60790" stoppingns="1444" stoppedns="41943">
    <phase name="mark" ns="39962" />
    <phase name="sweep" ns="5051" />
  </pause>
  <allocated bytes="0" />
  <stopped us="41" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="2301952" userus="0" systemus="3274" gctapus="233" />
  <stack>
    <frame object="./libgc.so.1" offset="0x16a09" />
    <frame object="./libgc.so.1" offset="0x18ff7" />
    <frame object="./libgc.so.1" offset="0x1a260" symbol="GC_init" />
    <frame object="./cycles" offset="0x11a5" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./cycles" offset="0x10c1" />
  </stack>
</af>

<sys id="1" timestamp="Dec 25 17:26:16 2026" intervalms="0.414">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="62080" totalbytes="65536" percent="94" />
  <gc type="global" id="2" totalid="2" intervalms="0.112">
    <timesms mark="0.021" sweep="0.037" total="0.067" />
    <tenured freebytes="62384" totalbytes="65536" percent="95" />
  </gc>
  <tenured freebytes="62384" totalbytes="65536" percent="95" />
  <time totalms="0.067" />
  <origin pid="24833" heap="1" uptimeus="414" />
  <pause cause="explicit" collections="full" startns="414800" ns="67171" stoppingns="447" stoppedns="22503">
    <phase name="mark" ns="21678" />
    <phase name="sweep" ns="37249" />
  </pause>
  <allocated bytes="3456" />
  <stopped us="22" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <stack>
    <frame object="./libgc.so.1" offset="0x16a09" />
    <frame object="./libgc.so.1" offset="0x18ff7" />
    <frame object="./libgc.so.1" offset="0x1e02f" />
    <frame object="./libgc.so.1" offset="0x1e11d" symbol="GC_gcollect" />
    <frame object="./cycles" offset="0x1203" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./cycles" offset="0x10c1" />
  </stack>
</sys>

<collector-warning timestamp="Dec 25 17:26:16 2026" details="Finalization cycle involving 0x7efe732bdce0" code="finalization-cycle" count="29">
  <origin pid="24833" heap="1" uptimeus="447" />
  <stack>
    <frame object="./libgc.so.1" offset="0x16a09" />
    <frame object="./libgc.so.1" offset="0x18ff7" />
    <frame object="./libgc.so.1" offset="0x1e02f" />
    <frame object="./libgc.so.1" offset="0x1e11d" symbol="GC_gcollect" />
    <frame object="./cycles" offset="0x1203" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./cycles" offset="0x10c1" />
  </stack>
</collector-warning>

<finished timestamp="Dec 25 17:26:16 2026">
  <origin pid="24833" heap="1" uptimeus="531" />
  <usage residentbytes="2412544" userus="0" systemus="3483" gctapus="354" />
</finished>

<initialized timestamp="Dec 25 17:26:16 2026" >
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
    <vmarg name="cancel" />
    <vmarg name="3" />
  </vmargs>
  <origin pid="24835" heap="1" uptimeus="0" />
  <process program="libgc-modes" parent="24515" run="24835-1798219576575781" epochus="1798219576576306" />
  <collector name="libgc" version="8.2.2">
    <setting name="GC_INITIAL_HEAP_SIZE" value="65536" />
    <setting name="GC_FREE_SPACE_DIVISOR" value="3" />
    <setting name="GC_MARKERS" value="1" />
    <setting name="GC_ALL_INTERIOR_POINTERS" value="1" />
    <setting name="GC_ENABLE_INCREMENTAL" value="0" />
    <setting name="GCTAP_LIVE" value="exact" />
  </collector>
  <format version="2" />
</initialized>

<af type="tenured" id="1" timestamp="Dec 25 17:26:16 2026" intervalms="0.187">
  <time exclusiveaccessms="0.001" threads="0" />
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <gc type="global" id="1" totalid="1" intervalms="0.187">
    <timesms mark="0.115" sweep="0.006" total="0.135" />
    <tenured freebytes="65536" totalbytes="65536" percent="100" />
  </gc>
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <time totalms="0.135" />
  <origin pid="24835" heap="1" uptimeus="187" />
  <pause cause="runtime" reason="start-up" collections="full" startns="187494" ns="135056" stoppingns="1505" stoppedns="117451">
    <phase name="mark" ns="115055" />
    <phase name="sweep" ns="6289" />
  </pause>
  <allocated bytes="0" />
  <stopped us="117" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="2310144" userus="2977" systemus="0" gctapus="181" />
</af>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="65536" newsize="131072">
  <origin pid="24835" heap="1" uptimeus="442" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="131072" newsize="196608">
  <origin pid="24835" heap="1" uptimeus="526" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="196608" newsize="266240">
  <origin pid="24835" heap="1" uptimeus="594" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="266240" newsize="356352">
  <origin pid="24835" heap="1" uptimeus="680" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="356352" newsize="479232">
  <origin pid="24835" heap="1" uptimeus="776" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="479232" newsize="643072">
  <origin pid="24835" heap="1" uptimeus="880" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="643072" newsize="860160">
  <origin pid="24835" heap="1" uptimeus="1041" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="860160" newsize="1150976">
  <origin pid="24835" heap="1" uptimeus="1280" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="1150976" newsize="1536000">
  <origin pid="24835" heap="1" uptimeus="1571" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="1536000" newsize="2052096">
  <origin pid="24835" heap="1" uptimeus="1938" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="2052096" newsize="2740224">
  <origin pid="24835" heap="1" uptimeus="2419" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="2740224" newsize="3657728">
  <origin pid="24835" heap="1" uptimeus="6435" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="3657728" newsize="4878336">
  <origin pid="24835" heap="1" uptimeus="7802" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="4878336" newsize="6508544">
  <origin pid="24835" heap="1" uptimeus="8747" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="6508544" newsize="8679424">
  <origin pid="24835" heap="1" uptimeus="10032" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="8679424" newsize="11575296">
  <origin pid="24835" heap="1" uptimeus="13000" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:26:16 2026" oldsize="11575296" newsize="15437824">
  <origin pid="24835" heap="1" uptimeus="15311" />
</heap-resized>

<sys id="1" timestamp="Dec 25 17:26:16 2026" intervalms="19.057">
  <time exclusiveaccessms="0.003" threads="0" />
  <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  <gc type="global" id="2" totalid="2" intervalms="18.734">
    <timesms mark="15.753" sweep="0.159" total="16.185" />
    <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  </gc>
  <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  <time totalms="16.185" />
  <origin pid="24835" heap="1" uptimeus="19057" />
  <pause cause="explicit" collections="full" startns="19057205" ns="16185424" stoppingns="3708" stoppedns="15759419">
    <phase name="mark" ns="15753853" />
    <phase name="sweep" ns="159048" />
  </pause>
  <allocated bytes="12816208" />
  <stopped us="15759" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="16248832" userus="18298" systemus="3049" gctapus="408" />
</sys>

<abandoned timestamp="Dec 25 17:26:16 2026" us="90" ns="90566">
  <origin pid="24835" heap="1" uptimeus="35757" />
</abandoned>

<sys id="2" timestamp="Dec 25 17:26:16 2026" intervalms="303.542">
  <time exclusiveaccessms="0.002" threads="0" />
  <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  <gc type="global" id="3" totalid="3" intervalms="303.542">
    <timesms mark="18.762" sweep="0.123" total="19.089" />
    <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  </gc>
  <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  <time totalms="19.089" />
  <origin pid="24835" heap="1" uptimeus="338784" />
  <pause cause="explicit" collections="full" startns="338784675" ns="19089101" stoppingns="2818" stoppedns="18767796">
    <phase name="mark" ns="18762887" />
    <phase name="sweep" ns="123932" />
  </pause>
  <allocated bytes="0" />
  <stopped us="18767" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="16248832" userus="26610" systemus="3801" gctapus="915" />
</sys>

<finished timestamp="Dec 25 17:26:16 2026">
  <origin pid="24835" heap="1" uptimeus="358443" />
  <usage residentbytes="16252928" userus="26693" systemus="3813" gctapus="1428" />
</finished>

<initialized timestamp="Dec 25 17:26:16 2026" >
  <attribute name="pageSize" value="0x1000" />
  <system>
    <attribute name="physicalMemory" value="17179869184" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./pool-demo" />
  </vmargs>
  <origin pid="24837" heap="1" uptimeus="0" />
  <process program="pool-demo" parent="24515" run="24837-1798219576946966" epochus="1798219576950511" />
  <collector name="wrap">
    <setting name="GCTAP_WRAP" value="pool_trim" />
  </collector>
  <format version="2" />
</initialized>

<short-pauses id="1" timestamp="Dec 25 17:26:16 2026" belowns="1000000000">
  <origin pid="24837" heap="1" uptimeus="36326" />
  <sum cause="call" reason="pool_trim" count="5" startns="36326701" laststartns="568996071" endns="635227387" ns="159895042" minns="13955393" maxns="66231316">
    <durations fromns="12582912" belowns="14680064" count="1" />
    <durations fromns="20971520" belowns="25165824" count="2" />
    <durations fromns="29360128" belowns="33554432" count="1" />
    <durations fromns="58720256" belowns="67108864" count="1" />
  </sum>
  <usage residentbytes="1953792" userus="186072" systemus="140323" gctapus="564" />
</short-pauses>

<finished timestamp="Dec 25 17:26:17 2026">
  <origin pid="24837" heap="1" uptimeus="635368" />
  <usage residentbytes="1953792" userus="186072" systemus="140323" gctapus="564" />
</finished>

<initialized timestamp="Dec 25 17:26:17 2026" >
  <attribute name="gcPolicy" value="mark-sweep" />
  <attribute name="maxHeapSize" value="0x100000" />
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
    <vmarg name="./cycles" />
  </vmargs>
  <origin pid="24854" heap="1" uptimeus="0" />
  <process program="cycles" parent="24515" run="24854-1798219577595984" epochus="1798219577596923" />
  <collector name="libgc" version="8.2.2">
    <setting name="GC_MAXIMUM_HEAP_SIZE" value="1048576" />
    <setting name="GC_FREE_SPACE_DIVISOR" value="3" />
    <setting name="GC_MARKERS" value="1" />
    <setting name="GC_ALL_INTERIOR_POINTERS" value="1" />
    <setting name="GC_ENABLE_INCREMENTAL" value="0" />
    <setting name="GCTAP_LIVE" value="exact" />
  </collector>
  <format version="2" />
</initialized>

<collector-warning timestamp="Dec 25 17:26:17 2026" details="Bad maximum heap size 1M - ignoring it.">
  <origin pid="24854" heap="1" uptimeus="0" />
  <stack>
    <frame object="./libc.so.6" offset="0x3e4ab" />
    <frame object="./libc.so.6" offset="0x3e69a" symbol="exit" />
    <frame object="./libgc.so.1" offset="0x1a4cd" symbol="GC_init" />
    <frame object="./cycles" offset="0x11a5" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./cycles" offset="0x10c1" />
  </stack>
</collector-warning>

<out-of-memory timestamp="Dec 25 17:26:17 2026" code="start-up">
  <origin pid="24854" heap="1" uptimeus="36" />
  <stack>
    <frame object="./libc.so.6" offset="0x3e4ab" />
    <frame object="./libc.so.6" offset="0x3e69a" symbol="exit" />
    <frame object="./libgc.so.1" offset="0x1a4cd" symbol="GC_init" />
    <frame object="./cycles" offset="0x11a5" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./cycles" offset="0x10c1" />
  </stack>
</out-of-memory>

<finished timestamp="Dec 25 17:26:17 2026">
  <origin pid="24854" heap="1" uptimeus="417" />
  <usage residentbytes="2318336" userus="0" systemus="4741" gctapus="369" />
</finished>

<initialized timestamp="Dec 25 17:26:17 2026" >
  <attribute name="pageSize" value="0x1000" />
  <system>
    <attribute name="physicalMemory" value="17179869184" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./sliced-reporter" />
  </vmargs>
  <origin pid="24855" heap="1" uptimeus="0" />
  <process program="sliced-reporter" parent="24515" run="24855-1798219577610823" epochus="1798219577617017" />
  <collector name="sliced" version="1.0" />
  <format version="2" />
</initialized>

<table timestamp="Dec 25 17:26:17 2026" name="types">
  <origin pid="24855" heap="1" uptimeus="6278" />
  <row name="Order" objects="400" bytes="409600" />
  <row name="Line" objects="100" bytes="102400" />
</table>

<short-pauses id="1" timestamp="Dec 25 17:26:17 2026" belowns="1000000000">
  <origin pid="24855" heap="1" uptimeus="654" />
  <sum cause="allocation" collections="partial" count="2" startns="654673" laststartns="761362" endns="834882" ns="177850" minns="73520" maxns="104330">
    <phase name="scavenge" ns="174951" />
    <durations fromns="65536" belowns="81920" count="1" />
    <durations fromns="98304" belowns="114688" count="1" />
    <allocated bytes="204800" objects="200" />
    <promoted bytes="20480" objects="20" />
    <objects after="2010" peak="2010" />
    <bytes usedbefore="2150400" heapbefore="4194304" usedafter="2058240" heapafter="4194304" peakusedafter="2058240" peakheap="4194304" />
  </sum>
  <sum cause="runtime" collections="slice" count="1" startns="835628" laststartns="835628" endns="911641" ns="76013" minns="76013" maxns="76013">
    <phase name="roots" ns="75656" />
    <durations fromns="65536" belowns="81920" count="1" />
    <allocated bytes="102400" objects="100" />
    <objects after="2110" peak="2110" />
    <bytes usedbefore="2160640" heapbefore="4194304" usedafter="2160640" heapafter="4194304" peakusedafter="2160640" peakheap="4194304" />
  </sum>
  <sum cause="allocation" collections="slice" count="1" startns="912877" laststartns="912877" endns="988112" ns="75235" minns="75235" maxns="75235">
    <phase name="mark" ns="74826" />
    <durations fromns="65536" belowns="81920" count="1" />
    <allocated bytes="102400" objects="100" />
    <concurrent ns="250000" />
    <objects after="2210" peak="2210" />
    <bytes usedbefore="2263040" heapbefore="4194304" usedafter="2263040" heapafter="4194304" peakusedafter="2263040" peakheap="4194304" />
  </sum>
  <sum cause="allocation" collections="full" count="1" startns="993366" laststartns="993366" endns="1067306" ns="73940" minns="73940" maxns="73940">
    <phase name="sweep" ns="73474" />
    <durations fromns="65536" belowns="81920" count="1" />
    <allocated bytes="102400" objects="100" />
    <objects after="600" peak="600" />
    <bytes usedbefore="2365440" heapbefore="4194304" usedafter="614400" heapafter="4194304" peakusedafter="614400" peakheap="4194304" />
  </sum>
  <sum cause="explicit" collections="full" count="1" startns="1067850" laststartns="1067850" endns="1145699" ns="77849" minns="77849" maxns="77849">
    <phase name="mark" ns="77273" />
    <durations fromns="65536" belowns="81920" count="1" />
    <allocated bytes="102400" objects="100" />
    <objects after="550" peak="550" />
    <bytes usedbefore="716800" heapbefore="4194304" usedafter="563200" heapafter="4194304" peakusedafter="563200" peakheap="4194304" />
  </sum>
  <sum cause="finalizers" collections="full" count="1" startns="1146474" laststartns="1146474" endns="6302299" ns="5155825" minns="5155825" maxns="5155825">
    <phase name="finalize" ns="5131279" />
    <durations fromns="4194304" belowns="5242880" count="1" />
    <allocated bytes="102400" objects="100" />
    <objects after="500" peak="500" />
    <bytes usedbefore="665600" heapbefore="4194304" usedafter="512000" heapafter="4194304" peakusedafter="512000" peakheap="4194304" />
  </sum>
  <usage residentbytes="1966080" userus="2596" systemus="2596" gctapus="693" />
</short-pauses>

<finished timestamp="Dec 25 17:26:17 2026">
  <origin pid="24855" heap="1" uptimeus="6364" />
  <usage residentbytes="1966080" userus="2596" systemus="2596" gctapus="693" />
</finished>

</verbosegc>
