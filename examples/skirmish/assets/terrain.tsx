<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="528" columns="16">
 <image source="terrain.png" width="256" height="528"/>
 <tile id="0" type="ground"/>
 <tile id="1" type="wall">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="3" duration="280"/>
   <frame tileid="4" duration="280"/>
   <frame tileid="5" duration="280"/>
   <frame tileid="6" duration="280"/>
  </animation>
 </tile>
 <tile id="4">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8" type="grass-0"/>
 <tile id="9" type="grass-1"/>
 <tile id="10" type="grass-2"/>
 <tile id="11" type="grass-3"/>
 <tile id="12" type="grass-4"/>
 <tile id="13" type="flowers-0"/>
 <tile id="14" type="flowers-1"/>
 <tile id="15" type="flowers-2"/>
 <tile id="16" type="flowers-3"/>
 <tile id="17" type="flowers-4"/>
 <tile id="18" type="flowers-5"/>
 <tile id="19" type="tall-grass"/>
 <tile id="20" type="mushrooms"/>
 <tile id="21" type="pebbles"/>
 <tile id="22" type="lily-pads"/>
 <tile id="23" type="reeds"/>
 <tile id="24" type="cabbage">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25" type="pumpkin">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26" type="bush">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27" type="berry-bush">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28" type="rock">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="29" type="barrel">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="30" type="hay">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31" type="signpost">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="32" type="bench">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="33" type="blue-cottage">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="36" type="brown-cottage">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39" type="bridge"/>
 <tile id="43" type="stall">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="45" type="pine">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="47" type="fence-0">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="48" type="fence-1">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="63" type="fence-4">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="64" type="fence-5">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="71" type="oak">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="73" type="maple">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="75" type="cherry">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="77" type="fence-16">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="78" type="fence-17">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="79" type="fence-20">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="80" type="fence-21">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="81" type="fence-64">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="82" type="fence-65">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="83" type="fence-68">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="84" type="fence-69">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="85" type="fence-80">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="86" type="fence-81">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="93" type="fence-84">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="94" type="fence-85">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="95" type="road"/>
 <tile id="96" type="road"/>
 <tile id="97" type="road"/>
 <tile id="98" type="road"/>
 <tile id="99" type="road"/>
 <tile id="100" type="road"/>
 <tile id="101" type="road"/>
 <tile id="102" type="road"/>
 <tile id="103" type="road"/>
 <tile id="104" type="road"/>
 <tile id="105" type="road"/>
 <tile id="106" type="road"/>
 <tile id="107" type="road"/>
 <tile id="108" type="road"/>
 <tile id="109" type="road"/>
 <tile id="110" type="road"/>
 <tile id="111" type="road"/>
 <tile id="112" type="road"/>
 <tile id="113" type="road"/>
 <tile id="114" type="road"/>
 <tile id="115" type="road"/>
 <tile id="116" type="road"/>
 <tile id="117" type="road"/>
 <tile id="118" type="road"/>
 <tile id="119" type="road"/>
 <tile id="120" type="road"/>
 <tile id="121" type="road"/>
 <tile id="122" type="road"/>
 <tile id="123" type="road"/>
 <tile id="124" type="road"/>
 <tile id="125" type="road"/>
 <tile id="126" type="road"/>
 <tile id="127" type="road"/>
 <tile id="128" type="road"/>
 <tile id="129" type="road"/>
 <tile id="130" type="road"/>
 <tile id="131" type="road"/>
 <tile id="132" type="road"/>
 <tile id="133" type="road"/>
 <tile id="134" type="road"/>
 <tile id="135" type="road"/>
 <tile id="136" type="road"/>
 <tile id="137" type="road"/>
 <tile id="138" type="road"/>
 <tile id="139" type="road"/>
 <tile id="140" type="road"/>
 <tile id="141" type="road"/>
 <tile id="142" type="road"/>
 <tile id="143" type="road"/>
 <tile id="144" type="road"/>
 <tile id="145" type="road"/>
 <tile id="146" type="road"/>
 <tile id="147" type="road"/>
 <tile id="148" type="road"/>
 <tile id="149" type="road"/>
 <tile id="150" type="road"/>
 <tile id="151" type="road"/>
 <tile id="152" type="road"/>
 <tile id="153" type="road"/>
 <tile id="154" type="road"/>
 <tile id="155" type="road"/>
 <tile id="156" type="road"/>
 <tile id="157" type="road"/>
 <tile id="158" type="road"/>
 <tile id="159" type="road"/>
 <tile id="160" type="road"/>
 <tile id="161" type="road"/>
 <tile id="162" type="road"/>
 <tile id="163" type="road"/>
 <tile id="164" type="road"/>
 <tile id="165" type="road"/>
 <tile id="166" type="road"/>
 <tile id="167" type="road"/>
 <tile id="168" type="road"/>
 <tile id="169" type="road"/>
 <tile id="170" type="road"/>
 <tile id="171" type="road"/>
 <tile id="172" type="road"/>
 <tile id="173" type="road"/>
 <tile id="174" type="road"/>
 <tile id="175" type="road"/>
 <tile id="176" type="road"/>
 <tile id="177" type="road"/>
 <tile id="178" type="road"/>
 <tile id="179" type="road"/>
 <tile id="180" type="road"/>
 <tile id="181" type="road"/>
 <tile id="182" type="road"/>
 <tile id="183" type="road"/>
 <tile id="184" type="road"/>
 <tile id="185" type="road"/>
 <tile id="186" type="road"/>
 <tile id="187" type="road"/>
 <tile id="188" type="road"/>
 <tile id="236" type="forest"/>
 <tile id="237" type="forest"/>
 <tile id="238" type="forest"/>
 <tile id="239" type="forest"/>
 <tile id="240" type="forest"/>
 <tile id="241" type="forest"/>
 <tile id="242" type="forest"/>
 <tile id="243" type="forest"/>
 <tile id="244" type="forest"/>
 <tile id="245" type="forest"/>
 <tile id="246" type="forest"/>
 <tile id="247" type="forest"/>
 <tile id="248" type="forest"/>
 <tile id="249" type="forest"/>
 <tile id="250" type="forest"/>
 <tile id="251" type="forest"/>
 <tile id="252" type="forest"/>
 <tile id="253" type="forest"/>
 <tile id="254" type="forest"/>
 <tile id="255" type="forest"/>
 <tile id="256" type="forest"/>
 <tile id="257" type="forest"/>
 <tile id="258" type="forest"/>
 <tile id="259" type="forest"/>
 <tile id="260" type="forest"/>
 <tile id="261" type="forest"/>
 <tile id="262" type="forest"/>
 <tile id="263" type="forest"/>
 <tile id="264" type="forest"/>
 <tile id="265" type="forest"/>
 <tile id="266" type="forest"/>
 <tile id="267" type="forest"/>
 <tile id="268" type="forest"/>
 <tile id="269" type="forest"/>
 <tile id="270" type="forest"/>
 <tile id="271" type="forest"/>
 <tile id="272" type="forest"/>
 <tile id="273" type="forest"/>
 <tile id="274" type="forest"/>
 <tile id="275" type="forest"/>
 <tile id="276" type="forest"/>
 <tile id="277" type="forest"/>
 <tile id="278" type="forest"/>
 <tile id="279" type="forest"/>
 <tile id="280" type="forest"/>
 <tile id="281" type="forest"/>
 <tile id="282" type="forest"/>
 <tile id="283" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="283" duration="280"/>
   <frame tileid="284" duration="280"/>
   <frame tileid="285" duration="280"/>
   <frame tileid="286" duration="280"/>
  </animation>
 </tile>
 <tile id="284">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="285">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="286">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="287" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="287" duration="280"/>
   <frame tileid="288" duration="280"/>
   <frame tileid="289" duration="280"/>
   <frame tileid="290" duration="280"/>
  </animation>
 </tile>
 <tile id="288">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="289">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="290">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="291" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="291" duration="280"/>
   <frame tileid="292" duration="280"/>
   <frame tileid="293" duration="280"/>
   <frame tileid="294" duration="280"/>
  </animation>
 </tile>
 <tile id="292">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="293">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="294">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="295" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="295" duration="280"/>
   <frame tileid="296" duration="280"/>
   <frame tileid="297" duration="280"/>
   <frame tileid="298" duration="280"/>
  </animation>
 </tile>
 <tile id="296">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="297">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="298">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="299" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="299" duration="280"/>
   <frame tileid="300" duration="280"/>
   <frame tileid="301" duration="280"/>
   <frame tileid="302" duration="280"/>
  </animation>
 </tile>
 <tile id="300">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="301">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="302">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="303" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="303" duration="280"/>
   <frame tileid="304" duration="280"/>
   <frame tileid="305" duration="280"/>
   <frame tileid="306" duration="280"/>
  </animation>
 </tile>
 <tile id="304">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="305">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="306">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="307" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="307" duration="280"/>
   <frame tileid="308" duration="280"/>
   <frame tileid="309" duration="280"/>
   <frame tileid="310" duration="280"/>
  </animation>
 </tile>
 <tile id="308">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="309">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="310">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="311" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="311" duration="280"/>
   <frame tileid="312" duration="280"/>
   <frame tileid="313" duration="280"/>
   <frame tileid="314" duration="280"/>
  </animation>
 </tile>
 <tile id="312">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="313">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="315" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="315" duration="280"/>
   <frame tileid="316" duration="280"/>
   <frame tileid="317" duration="280"/>
   <frame tileid="318" duration="280"/>
  </animation>
 </tile>
 <tile id="316">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="317">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="318">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="319" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="319" duration="280"/>
   <frame tileid="320" duration="280"/>
   <frame tileid="321" duration="280"/>
   <frame tileid="322" duration="280"/>
  </animation>
 </tile>
 <tile id="320">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="321">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="322">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="323" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="323" duration="280"/>
   <frame tileid="324" duration="280"/>
   <frame tileid="325" duration="280"/>
   <frame tileid="326" duration="280"/>
  </animation>
 </tile>
 <tile id="324">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="325">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="326">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="327" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="327" duration="280"/>
   <frame tileid="328" duration="280"/>
   <frame tileid="329" duration="280"/>
   <frame tileid="330" duration="280"/>
  </animation>
 </tile>
 <tile id="328">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="329">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="330">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="331" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="331" duration="280"/>
   <frame tileid="332" duration="280"/>
   <frame tileid="333" duration="280"/>
   <frame tileid="334" duration="280"/>
  </animation>
 </tile>
 <tile id="332">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="333">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="335" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="335" duration="280"/>
   <frame tileid="336" duration="280"/>
   <frame tileid="337" duration="280"/>
   <frame tileid="338" duration="280"/>
  </animation>
 </tile>
 <tile id="336">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="337">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="338">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="339" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="339" duration="280"/>
   <frame tileid="340" duration="280"/>
   <frame tileid="341" duration="280"/>
   <frame tileid="342" duration="280"/>
  </animation>
 </tile>
 <tile id="340">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="341">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="342">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="343" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="343" duration="280"/>
   <frame tileid="344" duration="280"/>
   <frame tileid="345" duration="280"/>
   <frame tileid="346" duration="280"/>
  </animation>
 </tile>
 <tile id="344">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="345">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="346">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="347" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="347" duration="280"/>
   <frame tileid="348" duration="280"/>
   <frame tileid="349" duration="280"/>
   <frame tileid="350" duration="280"/>
  </animation>
 </tile>
 <tile id="348">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="349">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="351" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="351" duration="280"/>
   <frame tileid="352" duration="280"/>
   <frame tileid="353" duration="280"/>
   <frame tileid="354" duration="280"/>
  </animation>
 </tile>
 <tile id="352">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="353">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="354">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="355" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="355" duration="280"/>
   <frame tileid="356" duration="280"/>
   <frame tileid="357" duration="280"/>
   <frame tileid="358" duration="280"/>
  </animation>
 </tile>
 <tile id="356">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="357">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="358">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="359" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="359" duration="280"/>
   <frame tileid="360" duration="280"/>
   <frame tileid="361" duration="280"/>
   <frame tileid="362" duration="280"/>
  </animation>
 </tile>
 <tile id="360">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="361">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="362">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="363" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="363" duration="280"/>
   <frame tileid="364" duration="280"/>
   <frame tileid="365" duration="280"/>
   <frame tileid="366" duration="280"/>
  </animation>
 </tile>
 <tile id="364">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="365">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="366">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="367" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="367" duration="280"/>
   <frame tileid="368" duration="280"/>
   <frame tileid="369" duration="280"/>
   <frame tileid="370" duration="280"/>
  </animation>
 </tile>
 <tile id="368">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="369">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="370">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="371" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="371" duration="280"/>
   <frame tileid="372" duration="280"/>
   <frame tileid="373" duration="280"/>
   <frame tileid="374" duration="280"/>
  </animation>
 </tile>
 <tile id="372">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="373">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="374">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="375" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="375" duration="280"/>
   <frame tileid="376" duration="280"/>
   <frame tileid="377" duration="280"/>
   <frame tileid="378" duration="280"/>
  </animation>
 </tile>
 <tile id="376">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="377">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="378">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="379" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="379" duration="280"/>
   <frame tileid="380" duration="280"/>
   <frame tileid="381" duration="280"/>
   <frame tileid="382" duration="280"/>
  </animation>
 </tile>
 <tile id="380">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="381">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="382">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="383" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="383" duration="280"/>
   <frame tileid="384" duration="280"/>
   <frame tileid="385" duration="280"/>
   <frame tileid="386" duration="280"/>
  </animation>
 </tile>
 <tile id="384">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="385">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="386">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="387" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="387" duration="280"/>
   <frame tileid="388" duration="280"/>
   <frame tileid="389" duration="280"/>
   <frame tileid="390" duration="280"/>
  </animation>
 </tile>
 <tile id="388">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="389">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="390">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="391" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="391" duration="280"/>
   <frame tileid="392" duration="280"/>
   <frame tileid="393" duration="280"/>
   <frame tileid="394" duration="280"/>
  </animation>
 </tile>
 <tile id="392">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="393">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="394">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="395" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="395" duration="280"/>
   <frame tileid="396" duration="280"/>
   <frame tileid="397" duration="280"/>
   <frame tileid="398" duration="280"/>
  </animation>
 </tile>
 <tile id="396">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="397">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="398">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="399" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="399" duration="280"/>
   <frame tileid="400" duration="280"/>
   <frame tileid="401" duration="280"/>
   <frame tileid="402" duration="280"/>
  </animation>
 </tile>
 <tile id="400">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="401">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="402">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="403" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="403" duration="280"/>
   <frame tileid="404" duration="280"/>
   <frame tileid="405" duration="280"/>
   <frame tileid="406" duration="280"/>
  </animation>
 </tile>
 <tile id="404">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="405">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="406">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="407" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="407" duration="280"/>
   <frame tileid="408" duration="280"/>
   <frame tileid="409" duration="280"/>
   <frame tileid="410" duration="280"/>
  </animation>
 </tile>
 <tile id="408">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="409">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="410">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="411" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="411" duration="280"/>
   <frame tileid="412" duration="280"/>
   <frame tileid="413" duration="280"/>
   <frame tileid="414" duration="280"/>
  </animation>
 </tile>
 <tile id="412">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="413">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="414">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="415" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="415" duration="280"/>
   <frame tileid="416" duration="280"/>
   <frame tileid="417" duration="280"/>
   <frame tileid="418" duration="280"/>
  </animation>
 </tile>
 <tile id="416">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="417">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="418">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="419" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="419" duration="280"/>
   <frame tileid="420" duration="280"/>
   <frame tileid="421" duration="280"/>
   <frame tileid="422" duration="280"/>
  </animation>
 </tile>
 <tile id="420">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="421">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="422">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="423" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="423" duration="280"/>
   <frame tileid="424" duration="280"/>
   <frame tileid="425" duration="280"/>
   <frame tileid="426" duration="280"/>
  </animation>
 </tile>
 <tile id="424">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="425">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="426">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="427" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="427" duration="280"/>
   <frame tileid="428" duration="280"/>
   <frame tileid="429" duration="280"/>
   <frame tileid="430" duration="280"/>
  </animation>
 </tile>
 <tile id="428">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="429">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="430">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="431" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="431" duration="280"/>
   <frame tileid="432" duration="280"/>
   <frame tileid="433" duration="280"/>
   <frame tileid="434" duration="280"/>
  </animation>
 </tile>
 <tile id="432">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="433">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="434">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="435" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="435" duration="280"/>
   <frame tileid="436" duration="280"/>
   <frame tileid="437" duration="280"/>
   <frame tileid="438" duration="280"/>
  </animation>
 </tile>
 <tile id="436">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="437">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="438">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="439" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="439" duration="280"/>
   <frame tileid="440" duration="280"/>
   <frame tileid="441" duration="280"/>
   <frame tileid="442" duration="280"/>
  </animation>
 </tile>
 <tile id="440">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="441">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="442">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="443" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="443" duration="280"/>
   <frame tileid="444" duration="280"/>
   <frame tileid="445" duration="280"/>
   <frame tileid="446" duration="280"/>
  </animation>
 </tile>
 <tile id="444">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="445">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="446">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="447" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="447" duration="280"/>
   <frame tileid="448" duration="280"/>
   <frame tileid="449" duration="280"/>
   <frame tileid="450" duration="280"/>
  </animation>
 </tile>
 <tile id="448">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="449">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="450">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="451" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="451" duration="280"/>
   <frame tileid="452" duration="280"/>
   <frame tileid="453" duration="280"/>
   <frame tileid="454" duration="280"/>
  </animation>
 </tile>
 <tile id="452">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="453">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="454">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="455" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="455" duration="280"/>
   <frame tileid="456" duration="280"/>
   <frame tileid="457" duration="280"/>
   <frame tileid="458" duration="280"/>
  </animation>
 </tile>
 <tile id="456">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="457">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="458">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="459" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="459" duration="280"/>
   <frame tileid="460" duration="280"/>
   <frame tileid="461" duration="280"/>
   <frame tileid="462" duration="280"/>
  </animation>
 </tile>
 <tile id="460">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="461">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="462">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="463" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="463" duration="280"/>
   <frame tileid="464" duration="280"/>
   <frame tileid="465" duration="280"/>
   <frame tileid="466" duration="280"/>
  </animation>
 </tile>
 <tile id="464">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="465">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="466">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="467" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="467" duration="280"/>
   <frame tileid="468" duration="280"/>
   <frame tileid="469" duration="280"/>
   <frame tileid="470" duration="280"/>
  </animation>
 </tile>
 <tile id="468">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="469">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="470">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="471" type="swamp"/>
 <tile id="472" type="swamp"/>
 <tile id="473" type="swamp"/>
 <tile id="474" type="swamp"/>
 <tile id="475" type="swamp"/>
 <tile id="476" type="swamp"/>
 <tile id="477" type="swamp"/>
 <tile id="478" type="swamp"/>
 <tile id="479" type="swamp"/>
 <tile id="480" type="swamp"/>
 <tile id="481" type="swamp"/>
 <tile id="482" type="swamp"/>
 <tile id="483" type="swamp"/>
 <tile id="484" type="swamp"/>
 <tile id="485" type="swamp"/>
 <tile id="486" type="swamp"/>
 <tile id="487" type="swamp"/>
 <tile id="488" type="swamp"/>
 <tile id="489" type="swamp"/>
 <tile id="490" type="swamp"/>
 <tile id="491" type="swamp"/>
 <tile id="492" type="swamp"/>
 <tile id="493" type="swamp"/>
 <tile id="494" type="swamp"/>
 <tile id="495" type="swamp"/>
 <tile id="496" type="swamp"/>
 <tile id="497" type="swamp"/>
 <tile id="498" type="swamp"/>
 <tile id="499" type="swamp"/>
 <tile id="500" type="swamp"/>
 <tile id="501" type="swamp"/>
 <tile id="502" type="swamp"/>
 <tile id="503" type="swamp"/>
 <tile id="504" type="swamp"/>
 <tile id="505" type="swamp"/>
 <tile id="506" type="swamp"/>
 <tile id="507" type="swamp"/>
 <tile id="508" type="swamp"/>
 <tile id="509" type="swamp"/>
 <tile id="510" type="swamp"/>
 <tile id="511" type="swamp"/>
 <tile id="512" type="swamp"/>
 <tile id="513" type="swamp"/>
 <tile id="514" type="swamp"/>
 <tile id="515" type="swamp"/>
 <tile id="516" type="swamp"/>
 <tile id="517" type="swamp"/>
 <tile id="518" type="bog-0"/>
 <tile id="519" type="bog-1"/>
 <tile id="520" type="bog-2"/>
 <tile id="521" type="bog-3"/>
 <wangsets>
  <wangset name="path" type="mixed" tile="95">
   <wangcolor name="path" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="96" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="97" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="99" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="100" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="101" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="102" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="103" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="104" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="105" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="106" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="107" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="108" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="109" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="110" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="111" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="112" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="113" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="114" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="115" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="116" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="117" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="118" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="119" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="120" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="121" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="122" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="123" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="124" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="125" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="126" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="127" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="128" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="129" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="130" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="131" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="132" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="133" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="134" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="135" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="136" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="137" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="138" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="139" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="140" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="141" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="paving" type="mixed" tile="142">
   <wangcolor name="paving" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="143" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="144" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="145" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="146" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="147" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="148" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="149" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="150" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="151" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="152" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="153" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="154" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="155" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="156" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="157" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="158" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="159" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="160" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="161" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="162" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="163" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="164" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="165" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="166" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="167" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="168" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="169" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="170" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="171" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="172" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="173" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="174" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="175" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="176" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="177" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="178" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="179" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="180" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="181" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="182" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="183" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="184" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="185" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="186" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="187" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="188" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="meadow" type="mixed" tile="189">
   <wangcolor name="meadow" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="190" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="191" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="192" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="193" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="194" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="195" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="196" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="197" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="198" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="199" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="200" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="201" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="202" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="203" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="204" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="205" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="206" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="207" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="208" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="209" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="210" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="211" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="212" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="213" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="214" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="215" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="216" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="217" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="218" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="219" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="220" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="221" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="222" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="223" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="224" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="225" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="226" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="227" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="228" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="229" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="230" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="231" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="232" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="233" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="234" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="235" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="forest floor" type="mixed" tile="236">
   <wangcolor name="forest floor" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="237" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="238" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="239" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="240" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="241" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="242" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="243" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="244" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="245" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="246" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="247" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="248" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="249" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="250" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="251" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="252" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="253" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="254" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="255" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="256" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="257" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="258" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="259" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="260" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="261" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="262" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="263" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="264" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="265" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="266" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="267" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="268" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="269" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="270" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="271" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="272" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="273" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="274" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="275" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="276" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="277" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="278" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="279" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="280" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="281" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="282" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="water" type="mixed" tile="283">
   <wangcolor name="water" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="287" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="291" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="295" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="299" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="303" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="307" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="311" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="315" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="319" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="323" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="327" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="331" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="335" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="339" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="343" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="347" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="351" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="355" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="359" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="363" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="367" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="371" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="375" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="379" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="383" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="387" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="391" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="395" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="399" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="403" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="407" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="411" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="415" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="419" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="423" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="427" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="431" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="435" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="439" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="443" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="447" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="451" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="455" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="459" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="463" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="467" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="swamp" type="mixed" tile="471">
   <wangcolor name="swamp" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="472" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="473" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="474" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="475" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="476" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="477" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="478" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="479" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="480" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="481" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="482" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="483" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="484" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="485" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="486" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="487" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="488" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="489" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="490" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="491" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="492" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="493" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="494" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="495" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="496" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="497" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="498" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="499" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="500" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="501" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="502" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="503" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="504" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="505" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="506" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="507" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="508" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="509" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="510" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="511" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="512" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="513" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="514" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="515" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="516" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="517" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
