<?xml version="1.0" ?>

<verbosegc version="20310214_AB_CMPRSS">

<initialized timestamp="Mar 04 09:15:00 2031" >
  <attribute name="gcPolicy" value="-Xgcpolicy:metronome" />
  <attribute name="maxHeapSize" value="0x2710" />
  <attribute name="initialHeapSize" value="0x2710" />
</initialized>

<gc type="trigger start" id="1" timestamp="Mar 04 09:15:02 2031" intervalms="2000.000" />

<gc type="cycle start" id="1" timestamp="Mar 04 09:15:02 2031" intervalms="2000.000" heapfreebytes="4000" />

<gc type="heartbeat" id="1" timestamp="Mar 04 09:15:03 2031" intervalms="1000.000">
  <summary quantumcount="60">
    <quantum minms="0.400" meanms="2.900" maxms="24.000" />
    <exclusiveaccess minms="0.050" meanms="0.100" maxms="1.000" />
    <heap minfree="3000" meanfree="3500" maxfree="4000" />
    <gcthreadpriority max="11" min="11" />
  </summary>
</gc>

<gc type="heartbeat" id="2" timestamp="Mar 04 09:15:03 2031" intervalms="500.000">
  <summary quantumcount="20">
    <quantum minms="0.900" meanms="1.900" maxms="2.900" />
    <exclusiveaccess minms="0.100" meanms="0.100" maxms="0.100" />
    <heap minfree="3000" meanfree="5000" maxfree="7000" />
    <gcthreadpriority max="11" min="11" />
  </summary>
</gc>
<gc type="cycle end" id="1" timestamp="Mar 04 09:15:03 2031" intervalms="1500.000" heapfreebytes="7000" />

<gc type="trigger end" id="1" timestamp="Mar 04 09:15:03 2031" intervalms="1500.000" />

<gc type="trigger start" id="2" timestamp="Mar 04 09:15:06 2031" intervalms="2500.000" />

<gc type="cycle start" id="2" timestamp="Mar 04 09:15:06 2031" intervalms="2500.000" heapfreebytes="2000" />

<gc type="heartbeat" id="3" timestamp="Mar 04 09:15:07 2031" intervalms="1000.000">
  <summary quantumcount="10">
    <quantum minms="2.900" meanms="2.900" maxms="2.900" />
    <exclusiveaccess minms="0.100" meanms="0.100" maxms="0.100" />
    <heap minfree="100" meanfree="900" maxfree="2000" />
    <gcthreadpriority max="11" min="11" />
  </summary>
</gc>
<gc type="synchgc" id="1" timestamp="Mar 04 09:15:07 2031" intervalms="0.000">
  <details reason="out of memory" requested_bytes="8000" />
  <duration timems="20.000" />
  <heap freebytesbefore="100" />
  <heap freebytesafter="6000" />
  <synchronousgcpriority value="11" />
</gc>

<gc type="cycle end" id="2" timestamp="Mar 04 09:15:07 2031" intervalms="1020.000" heapfreebytes="6000" />

<event details="out of memory" timestamp="Mar 04 09:15:07 2031" memoryspace="Metronome" J9MemorySpace="0x00AA" />

</verbosegc>
