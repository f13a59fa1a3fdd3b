<?xml version="1.0" ?>

<verbosegc version="gctap-0.1.0">

<initialized timestamp="Dec 25 17:11:49 2026" >
  <attribute name="pageSize" value="0x1000" />
  <system>
    <attribute name="physicalMemory" value="17179869184" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./reporter-user" />
  </vmargs>
  <origin pid="25882" heap="1" uptimeus="0" />
  <process program="reporter-user" parent="25838" run="25882-1798218709271715" epochus="1798218709271881" />
  <collector name="oldgc" version="1.0" />
  <format version="1" />
</initialized>

<af type="tenured" id="1" timestamp="Dec 25 17:11:49 2026" intervalms="0.173">
  <minimum requested_bytes="48" />
  <tenured freebytes="24576" totalbytes="1048576" percent="2" />
  <gc type="global" id="1" totalid="1" intervalms="0.173">
    <expansion type="tenured" amount="1048576" newsize="2097152" />
    <timesms mark="0.041" sweep="0.011" total="0.053" />
    <tenured freebytes="1482752" totalbytes="2097152" percent="70" />
  </gc>
  <tenured freebytes="1482752" totalbytes="2097152" percent="70" />
  <time totalms="0.053" />
  <origin pid="25882" heap="1" uptimeus="173" />
  <usage residentbytes="1867776" userus="0" systemus="2248" gctapus="166" />
</af>

<sys id="1" timestamp="Dec 25 17:11:49 2026" intervalms="0.297">
  <tenured freebytes="1380352" totalbytes="2097152" percent="65" />
  <gc type="global" id="2" totalid="2" intervalms="0.069">
    <compaction movecount="3" movebytes="120" />
    <timesms mark="0.040" compact="0.045" total="0.087" />
    <tenured freebytes="1585152" totalbytes="2097152" percent="75" />
  </gc>
  <tenured freebytes="1585152" totalbytes="2097152" percent="75" />
  <time totalms="0.087" />
  <origin pid="25882" heap="1" uptimeus="297" />
</sys>

<out-of-memory timestamp="Dec 25 17:11:49 2026" requested_bytes="4194304">
  <origin pid="25882" heap="1" uptimeus="387" />
  <stack>
    <frame object="./reporter-user" offset="0x11f9" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./reporter-user" offset="0x1241" />
  </stack>
</out-of-memory>

<finished timestamp="Dec 25 17:11:49 2026">
  <origin pid="25882" heap="1" uptimeus="417" />
  <usage residentbytes="1966080" userus="0" systemus="2410" gctapus="268" />
</finished>

</verbosegc>
